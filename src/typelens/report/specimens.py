"""Rows of glyphs as pictures."""

import matplotlib
import numpy as np
import pandas as pd

from typelens.fonts.glyphs import resize
from typelens.report.blocks import Picture, raster

SIZE = 64  # pixels a glyph
GAP = 4
REFERENCE_TINT = np.array([1.0, 0.85, 0.6])


def varied_faces(faces: pd.DataFrame, count: int) -> pd.DataFrame:
    """One face each of some families, taking the categories in turn. The choice ignores how well they came out."""
    families = faces.sample(frac=1, random_state=0).drop_duplicates("family")
    return families.iloc[np.argsort(families.groupby("category").cumcount(), kind="stable")].head(count)


def specimen(glyphs: np.ndarray, alt: str, tinted: list[int] | None = None) -> Picture:
    pictures = np.repeat(255.0 - resize(glyphs[None], SIZE)[0, ..., None], 3, axis=-1)
    pictures[tinted or []] *= REFERENCE_TINT
    return _in_a_row(pictures, alt)


def heat_map(glyphs: np.ndarray, attention: np.ndarray, alt: str) -> Picture:
    ink, heat = (resize(pictures[None], SIZE)[0] / 255 for pictures in (glyphs, attention))
    colours = 255 * matplotlib.colormaps["YlOrRd"](heat)[..., :3]
    return _in_a_row(colours * (1 - 0.45 * ink[..., None]), alt)


def _in_a_row(pictures: np.ndarray, alt: str) -> Picture:
    spaced = np.pad(pictures, ((0, 0), (0, 0), (0, GAP), (0, 0)), constant_values=255)
    return raster(np.hstack(list(spaced)).astype(np.uint8), alt)
