"""Rows of glyphs as pictures."""

from dataclasses import replace

import numpy as np

from typelens.fonts.glyphs import resize
from typelens.fonts.tables import LETTERS
from typelens.heat import heat_colours
from typelens.report.blocks import Picture, raster

SIZE = 64  # pixels a glyph
SMALL_SIZE, GALLERY_SIZE = 32, 44
GALLERY_COLUMNS = 7
GAP = 4
REFERENCE_TINT = np.array([1.0, 0.85, 0.6])


def letters(text: str) -> list[int]:
    return [LETTERS.index(letter) for letter in text]


def lettering(glyphs: np.ndarray, name: str, captioned: bool = False) -> Picture:
    """Small and in 16 greys, since a page may hold thousands."""
    row = np.hstack(list(resize(glyphs[None], SMALL_SIZE)[0]))
    return replace(raster(255 - row // 16 * 17, name), captioned=captioned)


def pair_gallery(pairs: np.ndarray, alt: str) -> Picture:
    """Pairs (pair, 2, y, x), each on a card of its own."""
    cards = np.pad(255 - resize(pairs, GALLERY_SIZE), ((0, 0), (0, 0), (GAP, GAP), (GAP, GAP)), constant_values=255)
    cards = np.pad(np.concatenate([cards[:, 0], cards[:, 1]], 2), ((0, 0), (2, 2), (2, 2)), constant_values=200)
    cards = np.pad(cards, ((0, -len(cards) % GALLERY_COLUMNS), (2, 2), (2, 2)), constant_values=255)
    return raster(np.vstack([np.hstack(list(row)) for row in np.split(cards, len(cards) // GALLERY_COLUMNS)]), alt)


def specimen(glyphs: np.ndarray, alt: str, tinted: list[int] | None = None, size: int = SIZE) -> Picture:
    pictures = np.repeat(255.0 - resize(glyphs[None], size)[0, ..., None], 3, axis=-1)
    pictures[tinted or []] *= REFERENCE_TINT
    return _in_a_row(pictures, alt)


def heat_map(glyphs: np.ndarray, attention: np.ndarray, alt: str) -> Picture:
    ink, heat = (resize(pictures[None], SIZE)[0] / 255 for pictures in (glyphs, attention))
    return _in_a_row(heat_colours(ink, heat), alt)


def _in_a_row(pictures: np.ndarray, alt: str) -> Picture:
    spaced = np.pad(pictures, ((0, 0), (0, 0), (0, GAP), (0, 0)), constant_values=255)
    return raster(np.hstack(list(spaced)).astype(np.uint8), alt)
