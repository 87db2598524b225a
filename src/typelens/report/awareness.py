"""Local style awareness: the identifier's maps, whether they mean anything, and the two comparisons."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure as Plot

from typelens.artifacts import Notes
from typelens.fonts.glyphs import read_glyphs, stack_faces
from typelens.fonts.tables import LETTERS
from typelens.identify.tables import ATTENTION, COMPARED, HIDING, PAIR_SCORES
from typelens.report.blocks import Artifacts, Block, Branch, Cell, Figure, Grid, Section, figure, grid
from typelens.report.identification import THESIS_ACCURACY, draw_curves, model_size
from typelens.report.specimens import heat_map, letters

SHOWN_LETTERS, COMPARED_LETTERS = letters("ABEGHKMQRSTW"), letters("AGRT")
PCA_FACES = 10
MODELS = {
    "identifier": "ViT identifier, rollout",
    "categoriser": "ViT category classifier, rollout",
    "resnet": "ResNet-18 identifier, Grad-CAM",
}
THESIS = {"identifier": THESIS_ACCURACY, "categoriser": "86.38%", "resnet": "94.59%"}


def add_awareness(
    branch: Branch, artifacts: Artifacts, faces: pd.DataFrame, shown: pd.DataFrame, glyphs: np.ndarray
) -> None:
    attention = read_glyphs(artifacts["attention"], shown, ATTENTION)
    maps = Grid(
        "Attention rollout on test faces, each from one image. Red marks where the identifier attends most.",
        ["face", "attention"],
        [
            [name, heat_map(own[SHOWN_LETTERS], heat[SHOWN_LETTERS], f"Attention on {name}")]
            for name, own, heat in zip(shown["name"], glyphs, attention, strict=True)
        ],
    )
    branch.sections.append(Section("Local style awareness", [maps, *_hiding(branch, artifacts)]))
    if "compared" in artifacts:
        _add_comparisons(branch, artifacts, faces, shown, glyphs)


def _hiding(branch: Branch, artifacts: Artifacts) -> tuple[str, Grid]:
    rows = HIDING.read(artifacts["hiding"][0])
    attended = rows[rows["hidden"] == "most attended"]
    most = attended.iloc[-1]
    verdict = "mark patches that matter" if (attended["low"] > 0).all() else "are not shown to mark patches that matter"
    sentence = (
        f"The maps {verdict}: with {most['share']:.0%} of the inked patches hidden, accuracy is {most['accuracy']:.1%} "
        f"if they are the most attended, and {most['accuracy'] + most['harm']:.1%} if they are chosen at random. "
        f"Hiding those with the most ink gives {rows.loc[rows['hidden'] == 'most inked', 'accuracy'].iloc[-1]:.1%}."
    )
    branch.metrics["hiding_harm"] = float(most["harm"])
    cells: list[list[Cell]] = []
    for row in rows.itertuples():
        harm = f"{100 * row.harm:.1f} ({100 * row.low:.1f} to {100 * row.high:.1f})"
        cells.append(
            [f"{row.share:.0%}", row.hidden, f"{row.accuracy:.1%}", "" if row.hidden == "random inked" else harm]
        )
    caption = (
        "Test accuracy with patches of both letters blanked. The most inked patches are a harder control than random "
        "ones, since hiding them removes the most of a letter."
    )
    return sentence, Grid(caption, ["share", "patches", "right", "points below random (95% interval)"], cells)


def _add_comparisons(
    branch: Branch, artifacts: Artifacts, faces: pd.DataFrame, shown: pd.DataFrame, glyphs: np.ndarray
) -> None:
    rows, notes = COMPARED.read(artifacts["compared"][0]), COMPARED.notes(artifacts["compared"][0])
    own = PAIR_SCORES.notes(artifacts["pair_scores"][0])
    facts = {"identifier": own["model"] | own, "categoriser": notes["categoriser"], "resnet": notes["resnet"]}
    if problem := facts["categoriser"].get("problem"):
        branch.left_out.append(f"The category classifier was not trained: {problem[1]}.")
        del facts["categoriser"]
    branch.metrics["comparisons"] = {key: fact["accuracy"] for key, fact in facts.items()}
    maps = [stack_faces(rows[rows["model"] == key], shown["face"])[:, COMPARED_LETTERS] for key in facts]
    side_by_side: list[list[Cell]] = [
        [name, *(heat_map(glyphs[at, COMPARED_LETTERS], heat[at], name) for heat in maps)]
        for at, name in enumerate(shown["name"])
    ]
    training = Plot(figsize=(5, 2.6))
    draw_curves(
        training.subplots(),
        dict(zip(("category classifier", "ResNet-18"), artifacts["comparison_curves"], strict=True)),
    )
    caption = (
        "The models' maps. Grad-CAM needs a pair, so each letter is paired with another of its face; its map is blank "
        "where it finds no evidence for the match."
    )
    blocks: list[Block] = [
        _accuracies(facts),
        Grid(caption, ["face", *(MODELS[key] for key in facts)], side_by_side),
        _tokens(rows, faces.set_index("face")["name"], notes["silhouettes"]),
        figure(training, "Training of the two comparisons."),
    ]
    branch.sections.append(Section("Two other ways to see style", blocks))


def _accuracies(facts: dict[str, Notes]) -> Grid:
    rows = [
        (
            MODELS[key],
            f"which of {len(fact['categories'])} categories" if "categories" in fact else "same font or not",
            "no labelled test font" if fact["accuracy"] is None else f"{fact['accuracy']:.2%}",
            model_size(fact),
            THESIS[key],
        )
        for key, fact in facts.items()
    ]
    columns = ["model", "question", "right", "size", "thesis, on its own fonts"]
    return grid(pd.DataFrame(rows, columns=columns), "The models of section 3.3.2, on the test families.")


def _tokens(rows: pd.DataFrame, names: pd.Series, silhouettes: Notes) -> Figure:
    plot = Plot(figsize=(10, 4))
    vits = [key for key in MODELS if key in silhouettes]
    for axes, key in zip(plot.subplots(1, len(vits), squeeze=False)[0], vits, strict=True):
        for number, row in enumerate(rows[rows["model"] == key][:PCA_FACES].itertuples()):
            axes.scatter(row.x, row.y, 130, f"C{number}", "s", label=names[row.face] if key == vits[0] else None)
            for letter, x, y in zip(LETTERS, row.x, row.y, strict=False):
                axes.text(x, y, letter, color="white", ha="center", va="center_baseline", size=8)
        scores = silhouettes[key]
        subtitle = f"silhouette {scores['font']:.2f} by font, {scores['letter']:.2f} by letter"
        axes.set(title=f"{MODELS[key].partition(',')[0]}\n{subtitle}", xticks=[], yticks=[])
    plot.legend(loc="outside right center", frameon=False, markerscale=0.7)
    faces = rows["face"].nunique()
    return figure(
        plot,
        f"Class tokens of A to E, by PCA. A colour is a test face. Silhouettes are of the whole tokens of {faces} "
        "faces: 1 means tight, separate clusters, and 0 none.",
    )
