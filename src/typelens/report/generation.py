"""The report's section on few-shot font generation."""

from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure as Plot

from typelens.curves import CURVE
from typelens.fonts.glyphs import stack_faces
from typelens.generate.tables import CONTRASTS, GENERATED, GLYPH_SCORES, METRICS, NEAREST
from typelens.report.blocks import Artifacts, Block, Branch, Cell, Figure, Grid, Section, figure, grid
from typelens.report.specimens import letters, specimen

SHOWN_FACES = 3
MODEL_NAMES = {"fannet": "FANnet", "emd": "EMD", "srivatsan": "Srivatsan et al.", NEAREST: "Nearest training face"}
LOSS_NAMES = {
    "original": "its original loss",
    "l1": "plain L1",
    "style_weighted": "style-weighted L1",
    "edge_weighted": "edge-weighted L1",
    "shuffled_weighted": "shuffled weights",
}
HEADINGS = dict(
    zip(METRICS, ("L1 ↓", "weighted L1 ↓", "Hausdorff ↓", "PHD ↓", "LPIPS ↓", "IoU ↑", "SSIM ↑"), strict=True)
)
DIGITS = dict.fromkeys(METRICS, 4) | {"hausdorff": 2, "phd": 0}
THESIS = {  # IoU and PHD in its Table 3.1
    "fannet-l1": "0.650, 1,083",
    "fannet-style_weighted": "0.676, 803",
    "emd-original": "0.640, 2,049",
    "emd-l1": "0.631, 2,139",
    "emd-style_weighted": "0.643, 2,013",
    "srivatsan-original": "0.649, 1,026",
    "srivatsan-l1": "0.634, 990",
    "srivatsan-style_weighted": "0.631, 888",
}


def add_generation(branch: Branch, artifacts: Artifacts, shown: pd.DataFrame, glyphs: np.ndarray) -> None:
    scores = {path.parent.name: GLYPH_SCORES.read(path) for path in artifacts["glyph_scores"]}
    means = pd.DataFrame({name: own[list(METRICS)].mean() for name, own in scores.items()}, dtype=float).T.dropna(
        axis=1
    )
    branch.metrics["generation"] = means.round(5).to_dict("index")
    best = str(means["iou"].drop(NEAREST).idxmax())
    branch.summary.append(
        f"Generated capitals overlap the real ones with an IoU of at best {means['iou'][best]:.2f} ({_name(best)}). "
        f"Copying the nearest training face gives {means['iou'][NEAREST]:.2f}."
    )
    blocks: list[Block] = [_means(means, scores), _contrasts(CONTRASTS.read(artifacts["generator_contrasts"][0]))]
    blocks += [
        _specimens(artifacts["generated"], shown.head(SHOWN_FACES), glyphs),
        _curves(artifacts["generator_curves"]),
    ]
    branch.sections.append(Section("Font generation", blocks))


def _name(generator: str) -> str:
    model, _, loss = generator.partition("-")
    return f"{MODEL_NAMES[model]}, {LOSS_NAMES[loss]}" if loss else MODEL_NAMES[model]


def _means(means: pd.DataFrame, scores: dict[str, pd.DataFrame]) -> Grid:
    table = pd.DataFrame({"generator": means.index.map(_name)}, means.index)
    for metric in means.columns:
        table[HEADINGS[metric]] = [f"{value:,.{DIGITS[metric]}f}" for value in means[metric]]
    table["empty"] = [int(own["empty"].sum()) for own in scores.values()]
    table["thesis: IoU, PHD"] = [THESIS.get(name, "") for name in scores]
    caption = (
        f"Means over {len(scores[NEAREST]):,} generated glyphs of test faces, at 64 px. Every generator had the same "
        "references, which are left out. Empty outputs are counted. The thesis's figures are on its own fonts."
    )
    return grid(table, caption)


def _contrasts(contrasts: pd.DataFrame) -> Grid:
    rows: list[list[Cell]] = []
    metrics = [metric for metric in ("hausdorff", "phd", "lpips", "iou") if metric in set(contrasts["metric"])]
    for (name, other), own in contrasts.groupby(["generator", "against"], sort=False):
        if other != NEAREST or str(name).endswith("-l1"):
            cells = own.set_index("metric").loc[metrics].itertuples()
            rival = LOSS_NAMES.get(str(other).partition("-")[2], "the nearest face")
            rows.append([_name(str(name)), rival, *(_difference(c.Index, c.difference, c.low, c.high) for c in cells)])
    caption = (
        "Paired differences, with 95% intervals over families; ✱ marks one that excludes zero. If the attention helps, "
        "style-weighted L1 beats the edge and shuffled weights too. Each model was trained once: the intervals do not "
        "cover the luck of training."
    )
    return Grid(caption, ["generator", "minus", *(HEADINGS[metric] for metric in metrics)], rows)


def _difference(metric: str, mean: float, low: float, high: float) -> str:
    digits = min(3, DIGITS[metric])
    return f"{mean:+.{digits}f} ({low:+.{digits}f} to {high:+.{digits}f}){' ✱' if low * high > 0 else ''}"


def _specimens(paths: list[Path], shown: pd.DataFrame, glyphs: np.ndarray) -> Grid:
    generated = {path.parent.name: GENERATED.read(path) for path in paths}
    references = generated[NEAREST].set_index("face")["references"]
    rows: list[list[Cell]] = []
    for face, real in zip(shown.itertuples(), glyphs, strict=False):
        rows.append([face.name, specimen(real, face.name, letters(references[face.face]))])
        for name, table in generated.items():
            if name in THESIS or name == NEAREST:
                drawn = stack_faces(table, [face.face])[0]
                rows.append([f"↳ {_name(name)}", specimen(drawn, f"{face.name}, by {_name(name)}")])
    caption = "Test faces, with the references tinted, and what each generator drew from those, as in Figure 3-5."
    return Grid(caption, ["face", "capitals"], rows)


def _curves(paths: list[Path]) -> Figure:
    runs = [(*path.parent.name.partition("-")[::2], CURVE.read(path)) for path in paths]
    models = list(dict.fromkeys(model for model, _, _ in runs))
    plot = Plot(figsize=(7, 2.8))
    panels, lines = dict(zip(models, plot.subplots(1, len(models), squeeze=False)[0], strict=True)), {}
    for model, loss, curve in runs:
        shares, colour = curve["loss"] / curve["loss"].iloc[0], f"C{list(LOSS_NAMES).index(loss)}"
        (lines[LOSS_NAMES[loss]],) = panels[model].plot(curve["step"], shares, colour)
        panels[model].set(title=MODEL_NAMES[model], xlabel="step")
    plot.legend(lines.values(), lines, loc="outside lower center", ncols=3, frameon=False)
    return figure(plot, "The generators' training losses, each as a share of its first value.")
