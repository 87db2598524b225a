"""How well the identifier tells fonts apart, and the pieces that every identifier's section is made of."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Plot

from typelens.artifacts import Notes
from typelens.curves import CURVE
from typelens.fonts.tables import LETTERS
from typelens.identify.tables import PAIR_SCORES
from typelens.report.blocks import Artifacts, Branch, Figure, Grid, Section, figure, grid

THESIS_ACCURACY = "94.69%"
ACCURACY_COLUMNS = ["pairs", "right", "95% interval", "number of pairs", "faces", "families"]


def add_identification(branch: Branch, artifacts: Artifacts) -> None:
    scores, notes = PAIR_SCORES.read(artifacts["pair_scores"][0]), PAIR_SCORES.notes(artifacts["pair_scores"][0])
    sentence = (
        f"Shown two unlike capitals, the identifier tells whether they share a font in {notes['accuracy']:.1%} of "
        f"{len(scores):,} pairs, from {notes['families']} families that it never saw. Guessing gets 50%."
    )
    branch.summary.append(sentence)
    branch.metrics |= {"identification_accuracy": notes["accuracy"], "identification_interval": notes["interval"]}
    rows = [accuracy_row("test pairs", notes)]
    if notes["hard"]:
        rows.append(accuracy_row("hard negatives: two faces of one family", notes["hard"]))
        branch.metrics["hard_negative_accuracy"] = notes["hard"]["accuracy"]
    caption = (
        f"Accuracy, of {notes['model']['backbone']} with {model_size(notes['model'])}. Intervals come from resampling "
        f"families. The thesis's ViT-B gets {THESIS_ACCURACY} on its own fonts."
    )
    blocks = [grid(pd.DataFrame(rows, columns=ACCURACY_COLUMNS), caption), confusion(scores.assign(fold=0))]
    plots = _plots(artifacts["identifier_curve"][0], scores, notes["threshold"])
    branch.sections.append(Section("Font identification", [sentence, *blocks, plots]))


def model_size(notes: Notes) -> str:
    return f"{notes['weights'] / 1e6:.1f} million weights, {notes['steps']:,} steps"


def accuracy_row(name: str, notes: Notes) -> tuple[object, ...]:
    low, high = notes["interval"]
    return (
        name,
        f"{notes['accuracy']:.2%}",
        f"{low:.1%} to {high:.1%}",
        notes["pairs"],
        notes["faces"],
        notes["families"],
    )


def confusion(scores: pd.DataFrame) -> Grid:
    """With several folds, each count is a mean and a standard deviation over them."""
    counts = scores.groupby(["same", "predicted", "fold"]).size().unstack(fill_value=0)

    def cell(same: bool, called: bool) -> str:
        own = counts.reindex([(same, called)], fill_value=0).iloc[0]
        return f"{own.mean():,.0f}" + (f" ± {own.std():,.0f}" if len(own) > 1 else "")

    rows = [
        (name, cell(same, True), cell(same, False)) for name, same in (("same font", True), ("different fonts", False))
    ]
    return grid(pd.DataFrame(rows, columns=["truth", "called same", "called different"]), "The test pairs.")


def draw_curves(axes: Axes, curves: Mapping[str, Path]) -> None:
    for name, path in curves.items():
        curve = CURVE.read(path)
        axes.plot(curve["step"], curve["loss"], label=name, linewidth=1)
    axes.set(xlabel="step", ylabel="training loss")
    if len(curves) > 1:
        axes.legend(frameon=False)


def draw_letter_errors(axes: Axes, scores: pd.DataFrame) -> None:
    wrong = scores.assign(wrong=scores["same"] != scores["predicted"]).melt("wrong", ["letter_a", "letter_b"])
    axes.bar(list(LETTERS), 100 * wrong.groupby("value")["wrong"].mean())
    axes.set(ylabel="pairs wrong (%)", xmargin=0.01)


def _plots(curve: Path, scores: pd.DataFrame, threshold: float) -> Figure:
    plot = Plot(figsize=(10, 2.8))
    training, spread, letters = plot.subplots(1, 3, width_ratios=(2, 2, 3))
    draw_curves(training, {"": curve})
    bins = np.histogram_bin_edges(scores["score"], 50)
    for same, label in ((True, "same"), (False, "different")):
        spread.hist(scores.loc[scores["same"] == same, "score"], bins, histtype="stepfilled", alpha=0.6, label=label)
    spread.axvline(threshold, color="black", linewidth=1)
    spread.set(xlabel="score", ylabel="test pairs")
    spread.legend(frameon=False)
    draw_letter_errors(letters, scores)
    return figure(
        plot, "Training, scores, and errors by letter. The line is the threshold, chosen on validation fonts."
    )
