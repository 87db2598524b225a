"""The report's sections on style types and their co-occurrence."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure as Plot
from matplotlib.patches import Rectangle

from typelens.report.blocks import Artifacts, Block, Branch, Figure, Section, counted, figure
from typelens.styles.tables import MODALITIES
from typelens.trends.tables import BICLUSTERS, MODALITY_PAIRS, TYPES

SHOWN_PARTS = 14
CAUTION = (
    "These counts describe this collection and are not tested for significance. Windows of one video overlap and are "
    "alike, so a cell is only as strong as its number of videos."
)


def add_trends(branch: Branch, artifacts: Artifacts, windows: pd.DataFrame) -> None:
    videos = windows.set_index("window")["video"]
    names: dict[str, pd.Series] = {}
    plots: list[Block] = []
    for modality in MODALITIES:
        path = artifacts[f"{modality}_types"][0]
        if (types := TYPES.read(path)).empty:
            branch.left_out.append(f"No window has a {modality} vector, so there are no {modality} types.")
            continue
        names[modality] = (types["type"].astype(str) + ". " + types["name"]).set_axis(types["type"])
        sizes = [
            f"{counted(len(own), 'window')}, {counted(videos[own].nunique(), 'video')}" for own in types["windows"]
        ]
        plots.append(_centres(modality, types, TYPES.notes(path)["dimensions"], names[modality], sizes))
    if plots:
        branch.sections.append(Section("Style types", plots))
    matrices = dict(list(BICLUSTERS.read(artifacts["biclusters"][0]).groupby(["row_modality", "column_modality"])))
    if matrices:
        drawn = [_matrix(*pair, matrices[pair], names) for pair in MODALITY_PAIRS if pair in matrices]
        branch.sections.append(Section("Co-occurrence", [CAUTION, *drawn]))


def _centres(modality: str, types: pd.DataFrame, dimensions: list[str], names: pd.Series, sizes: list[str]) -> Figure:
    parts = pd.DataFrame(np.stack(types["centre"].tolist()).T).groupby(dimensions, sort=False).sum()
    parts = parts.drop("unused", errors="ignore")
    parts = parts[parts.index.isin(parts.max(axis=1).nlargest(SHOWN_PARTS).index)]
    plot = Plot(figsize=(5 + 0.36 * len(parts), 1.1 + 0.27 * len(types)))
    panel = plot.subplots()
    plot.colorbar(panel.pcolormesh(parts.T.to_numpy(), cmap="Blues", vmin=0, vmax=1), aspect=2 + 2 * len(types))
    panel.set_xticks(np.arange(len(parts)) + 0.5, parts.index.str.replace("_", " "), rotation=40, ha="right")
    panel.set_yticks(
        np.arange(len(types)) + 0.5, [f"{name}  ({size})" for name, size in zip(names, sizes, strict=True)]
    )
    panel.invert_yaxis()
    meaning = "share of words, summed over motions of one name" if modality == "motion" else "mean likelihood"
    return figure(plot, f"{modality.title()} types by k-means. Colour is each centre's {meaning}.")


def _matrix(first: str, second: str, cells: pd.DataFrame, names: dict[str, pd.Series]) -> Figure:
    rows, columns = (
        cells.groupby(side)[f"{side}_block"].first().sort_values(kind="stable") for side in ("row", "column")
    )
    counts, videos = (
        cells.pivot(index="row", columns="column", values=value).loc[rows.index, columns.index].to_numpy()
        for value in ("windows", "videos")
    )
    plot = Plot(figsize=(3 + 0.62 * len(columns), 2 + 0.4 * len(rows)))
    panel = plot.subplots()
    panel.pcolormesh(counts, cmap="Blues", vmin=0)
    for y, x in zip(*counts.nonzero(), strict=True):
        colour = "white" if counts[y, x] > 0.6 * counts.max() else "black"
        panel.text(x + 0.5, y + 0.5, f"{counts[y, x]} ({videos[y, x]})", ha="center", va="center", color=colour, size=8)
    for block in sorted(set(rows) & set(columns)):
        ys, xs = np.flatnonzero(rows == block), np.flatnonzero(columns == block)
        panel.add_patch(
            Rectangle((xs[0], ys[0]), len(xs), len(ys), fill=False, color="darkorange", lw=2, clip_on=False, zorder=3)
        )
    panel.set_xticks(np.arange(len(columns)) + 0.5, names[second][columns.index], rotation=35, ha="right")
    panel.set_yticks(np.arange(len(rows)) + 0.5, names[first][rows.index])
    panel.set(xlabel=f"{second} type", ylabel=f"{first} type")
    panel.invert_yaxis()
    return figure(
        plot, f"{first.title()} against {second}. A cell shows its windows (and videos); orange boxes are biclusters."
    )
