"""The report's section on few-shot font generation."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure as Plot

from typelens.curves import CURVE
from typelens.fonts.glyphs import stack_faces
from typelens.fonts.tables import LETTERS
from typelens.generate.tables import GENERATED, GLYPH_SCORES, METRICS
from typelens.report.blocks import Artifacts, Branch, Cell, Figure, Grid, Section, figure, grid
from typelens.report.specimens import specimen

SHOWN_FACES = 4
LOSS_NAMES = {"l1": "plain L1", "style_weighted": "style-weighted L1"}
HEADINGS = ("L1 ↓", "weighted L1 ↓", "Hausdorff ↓", "PHD ↓", "IoU ↑", "SSIM ↑")


def add_generation(branch: Branch, artifacts: Artifacts, shown: pd.DataFrame, glyphs: np.ndarray) -> None:
    losses = [GLYPH_SCORES.notes(path)["loss"] for path in artifacts["glyph_scores"]]
    names = [LOSS_NAMES.get(loss, loss) for loss in losses]
    scores = [GLYPH_SCORES.read(path) for path in artifacts["glyph_scores"]]
    means = pd.DataFrame([own[list(METRICS)].mean() for own in scores], losses, dtype=float)
    branch.metrics["generation"] = means.round(5).to_dict("index")
    overlaps = " and ".join(f"{iou:.2f} under {name}" for name, iou in zip(names, means["iou"], strict=True))
    branch.summary.append(f"Generated capitals overlap the real ones with an IoU of {overlaps}.")
    table = means.set_axis(HEADINGS, axis=1).assign(empty=[int(own["empty"].sum()) for own in scores])
    table.insert(0, "loss", names)
    caption = (
        f"Means over {len(scores[0]):,} generated glyphs of test faces, references left out and empty outputs counted. "
        "Each model was trained once, so a small difference may be chance."
    )
    specimens = _specimens(artifacts, names, shown.head(SHOWN_FACES), glyphs)
    branch.sections.append(Section("Font generation", [grid(table, caption), specimens, _curves(artifacts, names)]))


def _specimens(artifacts: Artifacts, names: list[str], shown: pd.DataFrame, glyphs: np.ndarray) -> Grid:
    generated = [GENERATED.read(path) for path in artifacts["generated"]]
    references = generated[0].set_index("face")["references"]
    rows: list[list[Cell]] = []
    for face, real in zip(shown.itertuples(), glyphs, strict=False):
        rows.append([face.name, specimen(real, face.name, [LETTERS.index(letter) for letter in references[face.face]])])
        for name, table in zip(names, generated, strict=True):
            rows.append([f"↳ {name}", specimen(stack_faces(table, [face.face])[0], f"{face.name}, by {name}")])
    return Grid(
        "Test faces, with the references tinted, and what each generator drew from those.", ["face", "capitals"], rows
    )


def _curves(artifacts: Artifacts, names: list[str]) -> Figure:
    plot = Plot(figsize=(7, 2.2))
    panels = plot.subplots(1, len(names), squeeze=False)[0]
    for panel, name, curve in zip(panels, names, map(CURVE.read, artifacts["generator_curves"]), strict=True):
        panel.plot(curve["step"], curve["loss"])
        panel.set(xlabel="step", ylabel=name)
    return figure(plot, "The generators' training losses. They are on different scales.")
