"""Chapter 2 of the thesis: the two-stream CNN's accuracy, errors and galleries."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure as Plot

from typelens.artifacts import Notes
from typelens.fonts.glyphs import read_glyphs
from typelens.fonts.tables import BINARY_GLYPHS, LETTERS
from typelens.identify.tables import FOLD_SCORES
from typelens.report.blocks import Artifacts, Block, Branch, Cell, Figure, Grid, Section, counted, figure, grid
from typelens.report.identification import confusion, draw_curves, draw_letter_errors, model_size
from typelens.report.specimens import pair_gallery, specimen

RANKED_PAIRS = 20
GALLERY_PAIRS = 14
OUTCOMES = {
    (True, True): "same, called same",
    (False, False): "different, called different",
    (True, False): "same, called different",
    (False, True): "different, called same",
}


def add_two_stream(branch: Branch, artifacts: Artifacts, faces: pd.DataFrame) -> None:
    scores, notes = FOLD_SCORES.read(artifacts["fold_scores"][0]), FOLD_SCORES.notes(artifacts["fold_scores"][0])
    scores = scores.assign(wrong=scores["same"] != scores["predicted"])
    by_letters = scores.groupby(["letter_a", "letter_b"])["wrong"].mean()
    curves = {f"fold {number}": path for number, path in enumerate(artifacts["fold_curves"], 1)}
    training = Plot(figsize=(5, 2.6))
    draw_curves(training.subplots(), curves)
    blocks: list[Block] = [
        _accuracy(branch, notes),
        confusion(scores),
        _errors(scores, by_letters),
        _ranked(by_letters),
        _galleries(scores, faces, artifacts),
        figure(training, "Training of each fold."),
    ]
    branch.sections.append(Section("The two-stream CNN", blocks))


def _accuracy(branch: Branch, notes: Notes) -> Grid:
    folds, rows, metrics = notes["folds"], [], {}
    for key, name, own, thesis in (
        ("test", "test pairs", folds, "92.27 ± 0.20%"),
        ("hard", "hard negatives", [fold["hard"] for fold in folds], ""),
        ("second", "second collection", [fold.get("second") for fold in folds], "88.33 ± 0.89%"),
    ):
        if own[0]:
            right = pd.Series([fold["accuracy"] for fold in own])
            low, high = np.mean([fold["interval"] for fold in own], axis=0)
            metrics[key] = {"mean": right.mean(), "deviation": right.std()}
            spread = f"{100 * right.mean():.2f} ± {right.std():.2%}"
            rows.append((name, spread, f"{low:.1%} to {high:.1%}", own[0]["pairs"], own[0]["faces"], thesis))
    branch.metrics["two_stream"] = metrics
    if twins := notes["second_twins"]:
        caption = (
            f"{counted(len(twins), 'face')} of the second collection left out, for nearly duplicating a training face."
        )
        branch.left_out.append(grid(pd.DataFrame({"face": twins}), caption))
    if "second" not in metrics:
        branch.left_out.append("The two-stream CNN was not tested on other fonts: fonts.second_collection gives none.")
    columns = ["pairs", "right", "95% interval", "number of pairs", "faces", "thesis, on its own fonts"]
    caption = (
        f"Chapter 2's network ({model_size(notes)}): mean and standard deviation over {len(folds)} folds, which share "
        "one test set. The interval is a fold's, on average, from resampling families."
    )
    return grid(pd.DataFrame(rows, columns=columns), caption)


def _errors(scores: pd.DataFrame, by_letters: pd.Series) -> Figure:
    plot = Plot(figsize=(10, 4.2))
    pairs, letters = plot.subplots(1, 2)
    matrix = np.full((len(LETTERS),) * 2, np.nan)
    a, b = np.array(by_letters.index.tolist()).T
    matrix[a, b] = matrix[b, a] = 100 * by_letters
    plot.colorbar(pairs.imshow(matrix, cmap="YlOrRd"), label="pairs wrong (%)")
    pairs.set_xticks(range(len(LETTERS)), LETTERS)
    pairs.set_yticks(range(len(LETTERS)), LETTERS)
    draw_letter_errors(letters, scores)
    return figure(plot, "Errors by letter pair and by letter, over all folds.")


def _ranked(by_letters: pd.Series) -> Grid:
    ranked = [
        f"{LETTERS[a]}{LETTERS[b]}\N{NO-BREAK SPACE}{1 - e:.1%}" for (a, b), e in by_letters.sort_values().items()
    ]
    rows: list[list[Cell]] = [
        ["best", ", ".join(ranked[:RANKED_PAIRS])],
        ["worst", ", ".join(ranked[::-1][:RANKED_PAIRS])],
    ]
    return Grid(f"The {RANKED_PAIRS} easiest and the {RANKED_PAIRS} hardest letter pairs.", ["", "accuracy"], rows)


def _galleries(scores: pd.DataFrame, faces: pd.DataFrame, artifacts: Artifacts) -> Grid:
    shuffled = (
        scores[scores["fold"] == 0].sample(frac=1, random_state=0).drop_duplicates(["same", "predicted", "face_a"])
    )
    shown = shuffled.groupby(["same", "predicted"]).head(GALLERY_PAIRS)
    worst = scores[scores["same"]].groupby("face_a")["wrong"].mean().idxmax()
    used = np.unique([worst, *shown["face_a"], *shown["face_b"]])
    glyphs = dict(zip(used, read_glyphs(artifacts["binary_glyphs"], faces.iloc[used], BINARY_GLYPHS), strict=True))
    rows: list[list[Cell]] = []
    for (same, called), name in OUTCOMES.items():
        own = shown[(shown["same"] == same) & (shown["predicted"] == called)]
        pairs = [(glyphs[p.face_a][p.letter_a], glyphs[p.face_b][p.letter_b]) for p in own.itertuples()]
        rows.append([name, pair_gallery(np.array(pairs), name) if pairs else "none"])
    name = faces.at[worst, "name"]
    rows.append([f"most often taken for two fonts: {name}", specimen(glyphs[worst], name, size=26)])
    return Grid("Right and wrong pairs of the first fold, drawn at random.", ["outcome", "pairs"], rows)
