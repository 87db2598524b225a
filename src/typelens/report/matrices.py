"""The report's co-occurrence matrices (thesis, figure 4-13)."""

from dataclasses import replace

import numpy as np
import pandas as pd
from matplotlib.figure import Figure as Plot
from matplotlib.patches import Rectangle

from typelens.report.blocks import Artifacts, Block, Branch, Figure, Link, Section, Spot, figure, grid
from typelens.report.moments import Moments
from typelens.styles.tables import MODALITIES
from typelens.trends.cooccurrence import label_windows
from typelens.trends.tables import BICLUSTERS, FINDINGS, MODALITY_PAIRS, TYPES

CAUTION = (
    "These counts describe this collection. Windows of one video overlap and are alike, so a dark cell may be a single "
    "video. Only a cell with a red mark belongs to a finding."
)


def add_matrices(branch: Branch, artifacts: Artifacts, labels: dict[str, pd.Series], moments: Moments) -> None:
    cells, findings = BICLUSTERS.read(artifacts["biclusters"][0]), FINDINGS.read(artifacts["findings"][0])
    marks = {
        (found.row_modality, found.column_modality, row, column): number
        for number, found in enumerate(findings.itertuples(), 1)
        for row in found.rows
        for column in found.columns
    }
    cells["finding"] = [marks.get(key, 0) for key in cells.iloc[:, :4].itertuples(index=False, name=None)]
    matrices = dict(list(cells.groupby(["row_modality", "column_modality"])))
    types = dict(zip(MODALITIES, map(TYPES.read, artifacts["types"]), strict=True))
    pictured = label_windows(types, moments.windows.loc[moments.pictured].reset_index())
    drawn: list[Block] = []
    for pair in filter(matrices.__contains__, MODALITY_PAIRS):
        examples = pictured.groupby(list(pair))["window"].first()
        branch.popups |= {f"window-{window}": moments.link(window, ("frames",)) for window in examples}
        drawn.append(_matrix(*pair, matrices[pair], labels, examples))
    if drawn:
        branch.sections.append(Section("Co-occurrence", [CAUTION, *drawn]))
        branch.files_only.append(Section("Co-occurrence counts", [grid(cells, "Every cell of the matrices.")]))


def _matrix(first: str, second: str, cells: pd.DataFrame, labels: dict[str, pd.Series], examples: pd.Series) -> Figure:
    """`examples` has a window by row and column type."""
    rows, columns = (
        cells.groupby(side)[f"{side}_block"].first().sort_values(kind="stable") for side in ("row", "column")
    )
    counts, videos, expected, findings = (
        cells.pivot(index="row", columns="column", values=value).loc[rows.index, columns.index].to_numpy()
        for value in ("windows", "videos", "expected", "finding")
    )
    plot = Plot(figsize=(3 + 0.66 * len(columns), 2 + 0.44 * len(rows)))
    panel = plot.subplots()
    panel.pcolormesh(counts, cmap="Blues", vmin=0)
    for (y, x), count in np.ndenumerate(counts):
        colour = "white" if count > 0.6 * counts.max() else "black" if count else "grey"
        text = f"{count} ({videos[y, x]})" if count else "0"
        about = f"{expected[y, x]:.{int(expected[y, x] < 10)}f}"
        panel.text(
            x + 0.5, y + 0.52, f"{text}\n{about}", ha="center", va="center", color=colour, size=8, in_layout=False
        )
        if count and findings[y, x]:
            box = {"facecolor": "crimson", "edgecolor": "none", "pad": 1}
            panel.text(x + 0.94, y + 0.9, findings[y, x], ha="right", color="white", size=7, bbox=box)
    for block in sorted(set(rows) & set(columns)):
        ys, xs = np.flatnonzero(rows == block), np.flatnonzero(columns == block)
        panel.add_patch(
            Rectangle((xs[0], ys[0]), len(xs), len(ys), fill=False, color="darkorange", lw=2, clip_on=False, zorder=2)
        )
    panel.set_xticks(np.arange(len(columns)) + 0.5, labels[second][columns.index], rotation=35, ha="right")
    panel.set_yticks(np.arange(len(rows)) + 0.5, labels[first][rows.index])
    panel.set(xlabel=f"{second} type", ylabel=f"{first} type")
    panel.invert_yaxis()
    drawn = figure(
        plot,
        f"{first.title()} against {second}. A cell shows its windows (and videos) over the windows expected with no "
        "link. Orange boxes are biclusters, and a red mark gives the number of a finding. Click a cell for an example.",
    )
    left, bottom, width, height = 100 * np.array(panel.get_position().bounds)  # known once the plot is drawn
    wide, high, spots = width / len(columns), height / len(rows), []
    for (row, column), window in examples.items():
        x, y = columns.index.get_loc(column), rows.index.get_loc(row)
        link = Link(f"{labels[first][row]} with {labels[second][column]}", f"#window-{window}")
        spots.append(Spot((left + x * wide, 100 - bottom - height + y * high, wide, high), link))
    return replace(drawn, spots=tuple(spots))
