"""The report's section on the types of each modality."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure as Plot
from matplotlib.ticker import MaxNLocator

from typelens.report.blocks import Artifacts, Block, Branch, Figure, Grid, Section, counted, figure, grid
from typelens.report.moments import Moments
from typelens.styles.tables import MODALITIES
from typelens.trends.examples import typical_windows
from typelens.trends.naming import parts_of
from typelens.trends.style_types import SEEDS
from typelens.trends.tables import TYPE_FITS, TYPES

SHOWN_PARTS = 14
THESIS_AGREEMENT = {"motion": 0.28, "font": 0.60, "music": 0.49}
CURVES = {
    "silhouette": "Silhouette (higher is better)",
    "calinski_harabasz": "Calinski-Harabasz (higher)",
    "davies_bouldin": "Davies-Bouldin (lower)",
    "agreement": "Agreement with Ward's",
}


def add_types(branch: Branch, artifacts: Artifacts, moments: Moments) -> dict[str, pd.Series]:
    """Returns each modality's labels, by type."""
    labels, fits = {}, {}
    blocks: list[Block] = []
    for modality, path, fit_path in zip(MODALITIES, artifacts["types"], artifacts["type_fits"], strict=True):
        if (types := TYPES.read(path)).empty:
            branch.left_out.append(f"No window has a {modality} vector, so there are no {modality} types.")
            continue
        labels[modality] = (types["type"].astype(str) + ". " + types["name"]).set_axis(types["type"])
        parts = parts_of(modality, np.stack(types["centre"].tolist()), TYPES.notes(path)["dimensions"])
        blocks += [_centres(modality, parts, labels[modality]), _examples(modality, types, labels[modality], moments)]
        if len(fit := TYPE_FITS.read(fit_path)):
            fits[modality] = fit
    if blocks:
        branch.sections.append(Section("Style types", blocks))
    if fits:
        chosen = {modality: len(labels[modality]) for modality in fits}
        branch.sections.append(Section("The number of types", [_curves(fits, chosen), *_stability(fits)]))
    return labels


def _centres(modality: str, parts: pd.DataFrame, labels: pd.Series) -> Figure:
    parts = parts.loc[:, parts.columns.isin(parts.max().nlargest(SHOWN_PARTS).index)]
    plot = Plot(figsize=(4 + 0.36 * parts.shape[1], 1.1 + 0.27 * len(parts)))
    panel = plot.subplots()
    plot.colorbar(panel.pcolormesh(parts.to_numpy(), cmap="Blues", vmin=0, vmax=1), aspect=2 + 2 * len(parts))
    panel.set_xticks(np.arange(parts.shape[1]) + 0.5, parts.columns, rotation=40, ha="right")
    panel.set_yticks(np.arange(len(parts)) + 0.5, labels)
    panel.invert_yaxis()
    meaning = "share of words, summed over motions of one kind" if modality == "motion" else "mean likelihood"
    return figure(plot, f"{modality.title()} types by k-means. Colour is each centre's {meaning}.")


def _examples(modality: str, types: pd.DataFrame, labels: pd.Series, moments: Moments) -> Grid:
    videos, pictures = moments.windows["video"], ("word",) if modality == "font" else ("frames",)
    rows = [
        {
            "type": label,
            "size": f"{counted(len(own), 'window')}, {counted(videos[own].nunique(), 'video')}",
            "examples": tuple(moments.link(window, pictures) for window in typical_windows(own, videos)),
        }
        for label, own in zip(labels, types["windows"], strict=True)
    ]
    return grid(
        pd.DataFrame(rows), f"Each {modality} type, with the moments of different videos nearest to its centre."
    )


def _curves(fits: dict[str, pd.DataFrame], chosen: dict[str, int]) -> Figure:
    plot = Plot(figsize=(9.6, 0.5 + 1.4 * len(fits)))
    panels = plot.subplots(len(fits), len(CURVES), squeeze=False, sharex=True)
    for row, (modality, fit) in zip(panels, fits.items(), strict=True):
        row[0].set_ylabel(modality)
        for panel, column in zip(row, CURVES, strict=True):
            panel.plot(fit["k"], fit[column], marker=".")
            panel.axvline(chosen[modality], color="darkorange", lw=1)
            panel.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    for top, bottom, title in zip(panels[0], panels[-1], CURVES.values(), strict=True):
        top.set_title(title, fontsize=9)
        bottom.set_xlabel("k")
    return figure(plot, "How well each number of types fits. The orange line is the number in use, set by trends.k.")


def _stability(fits: dict[str, pd.DataFrame]) -> list[Grid]:
    rows = [
        (modality, fit.k, fit.stability, fit.agreement, THESIS_AGREEMENT[modality])
        for modality, table in fits.items()
        for fit in table.dropna(subset="stability").itertuples()
    ]
    header = ["modality", "k", f"between {SEEDS} seeds", "with agglomerative clustering", "the same in the thesis"]
    caption = (
        "How far the types agree, as an adjusted Rand index: 1 is the same grouping and 0 is chance. The thesis's "
        "figures are of its own 100 videos."
    )
    return [grid(pd.DataFrame(rows, columns=header), caption)] if rows else []
