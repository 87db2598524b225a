"""The report's font branch: the collection, identification and local style awareness."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure as Plot

from typelens.curves import CURVE
from typelens.fonts.glyphs import stack_faces
from typelens.fonts.tables import CATALOG, GLYPHS, LETTERS, SPLIT, SPLITS
from typelens.identify.tables import ATTENTION, PAIR_SCORES
from typelens.report.blocks import Artifacts, Branch, Figure, Grid, Section, counted, figure, grid
from typelens.report.generation import add_generation
from typelens.report.specimens import heat_map, varied_faces

SHOWN_FACES = 6
SHOWN_LETTERS = [LETTERS.index(letter) for letter in "ABEGHKMQRSTW"]


def font_branch(artifacts: Artifacts) -> Branch:
    branch = Branch("Fonts")
    catalog = CATALOG.read(artifacts["catalog"][0])
    faces = SPLIT.read(artifacts["split"][0]).merge(catalog[["face", "style", "category"]])
    shown = varied_faces(faces[faces["split"] == "test"], SHOWN_FACES)
    shown = shown.assign(name=shown["family"] + " " + shown["style"])
    packed = pd.concat(rows[rows["face"].isin(shown["face"])] for rows in map(GLYPHS.read, artifacts["glyphs"]))
    glyphs = stack_faces(packed, shown["face"])
    _add_collection(branch, catalog, faces)
    _add_identification(branch, artifacts, faces)
    _add_awareness(branch, artifacts, shown, glyphs)
    add_generation(branch, artifacts, shown, glyphs)
    return branch


def _add_collection(branch: Branch, catalog: pd.DataFrame, faces: pd.DataFrame) -> None:
    refused = catalog[catalog["status"] != "ok"]
    branch.summary.append(f"The collection has {len(faces):,} usable faces in {faces['family'].nunique():,} families.")
    branch.metrics |= {"faces": len(faces), "refused": len(refused)}
    if len(refused):
        caption = f"{counted(len(refused), 'font file or face', 'font files or faces')} could not be used."
        branch.left_out.append(grid(refused[["face", "status", "reason"]].rename(columns={"face": "font"}), caption))
    if (faces["category"] == "").all():
        branch.left_out.append("The fonts have no labels, so they are not broken down by category.")
    counts = pd.crosstab(faces["split"], faces["category"].replace("", "no label"))
    sizes = faces.groupby("split").agg(families=("family", "nunique"), faces=("face", "size"))
    table = pd.concat([sizes, counts], axis=1).loc[list(SPLITS)].reset_index(names="set")
    caption = "Faces in each set, by category. Related families stay together, so no test family was trained on."
    branch.sections.append(Section("The collection", [grid(table, caption)]))


def _add_identification(branch: Branch, artifacts: Artifacts, faces: pd.DataFrame) -> None:
    scores, notes = PAIR_SCORES.read(artifacts["pair_scores"][0]), PAIR_SCORES.notes(artifacts["pair_scores"][0])
    families = faces.loc[faces["split"] == "test", "family"].nunique()
    sentence = (
        f"Shown two unlike capitals, the identifier tells whether they share a font in {notes['accuracy']:.1%} of "
        f"{len(scores):,} pairs, from {families} families that it never saw. Guessing gets 50%."
    )
    branch.summary.append(sentence)
    branch.metrics["identification_accuracy"] = notes["accuracy"]
    confusion = pd.DataFrame(
        (name, int(calls.sum()), int((~calls).sum()))
        for name, calls in (
            ("same font", scores["predicted"][scores["same"]]),
            ("different fonts", scores["predicted"][~scores["same"]]),
        )
    ).set_axis(["truth", "called same", "called different"], axis=1)
    plots = _identification_plots(CURVE.read(artifacts["identifier_curve"][0]), scores, notes["threshold"])
    branch.sections.append(Section("Font identification", [sentence, grid(confusion, "The test pairs."), plots]))


def _identification_plots(curve: pd.DataFrame, scores: pd.DataFrame, threshold: float) -> Figure:
    plot = Plot(figsize=(10, 2.8))
    training, spread, letters = plot.subplots(1, 3, width_ratios=(2, 2, 3))
    training.plot(curve["step"], curve["loss"])
    training.set(xlabel="step", ylabel="training loss")
    bins = np.histogram_bin_edges(scores["score"], 50)
    for same, label in ((True, "same"), (False, "different")):
        spread.hist(scores.loc[scores["same"] == same, "score"], bins, histtype="stepfilled", alpha=0.6, label=label)
    spread.axvline(threshold, color="black", linewidth=1)
    spread.set(xlabel="score", ylabel="test pairs")
    spread.legend(frameon=False)
    wrong = scores.assign(wrong=scores["same"] != scores["predicted"]).melt("wrong", ["letter_a", "letter_b"])
    letters.bar(list(LETTERS), 100 * wrong.groupby("value")["wrong"].mean())
    letters.set(ylabel="pairs wrong (%)", xmargin=0.01)
    return figure(
        plot, "Training, scores, and errors by letter. The line is the threshold, chosen on validation fonts."
    )


def _add_awareness(branch: Branch, artifacts: Artifacts, shown: pd.DataFrame, glyphs: np.ndarray) -> None:
    attention = stack_faces(ATTENTION.read(artifacts["attention"][0]), shown["face"])
    maps = Grid(
        "Attention rollout on test faces. Red marks where the identifier attends most, which may be blank space.",
        ["face", "attention"],
        [
            [name, heat_map(own[SHOWN_LETTERS], heat[SHOWN_LETTERS], f"Attention on {name}")]
            for name, own, heat in zip(shown["name"], glyphs, attention, strict=True)
        ],
    )
    branch.sections.append(Section("Local style awareness", [maps]))
