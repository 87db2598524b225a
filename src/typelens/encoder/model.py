"""Runs the exported encoder, without torch."""

from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np

from typelens.encoder.formats import STYLE_SIZE, match_odds
from typelens.encoder.tiles import coverage, strip_of, tiles_of
from typelens.runtime import open_with_notes, opened_once

TILES_AT_ONCE = 32  # larger batches fall out of the cache
STRIDE = 32  # pixels between a word's tiles


class FontEncoder:
    """A picture becomes one row: a unit style vector for ranking, then a match vector for yes or no."""

    def __init__(self, path: Path) -> None:
        self._session, self.notes = open_with_notes(path, "font encoder", "calibration")
        self._calibration: list[float] = self.notes["calibration"]
        self.families = frozenset(self.notes["families"])

    def run(self, tiles: np.ndarray) -> list[np.ndarray]:
        """Each tile's style vector, match vector and attention map."""
        batches = (tiles[start : start + TILES_AT_ONCE] for start in range(0, len(tiles), TILES_AT_ONCE))
        return list(map(np.concatenate, zip(*(self._session.run(None, {"tiles": b}) for b in batches), strict=True)))

    def embed(self, groups: Iterable[Iterable[np.ndarray]], stride: int = STRIDE) -> np.ndarray:
        """A row for each group of inks: the mean over all its tiles."""
        tiles = [np.concatenate([tiles_of(strip_of(ink), stride) for ink in group]) for group in groups]
        counts = np.array(list(map(len, tiles)))
        style, match = (np.add.reduceat(part, counts.cumsum() - counts) for part in self.run(np.concatenate(tiles))[:2])
        return np.hstack([unit(style), match / counts[:, None]], dtype=np.float32)

    def encode(self, glyphs: np.ndarray) -> np.ndarray:
        """A row for each picture (…, y, x) of white ink on black."""
        framed = (
            cv2.copyMakeBorder(g, 1, 1, 1, 1, cv2.BORDER_CONSTANT) for g in glyphs.reshape(-1, *glyphs.shape[-2:])
        )
        return self.embed([coverage(glyph)] for glyph in framed)

    def compare(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """Log odds of one font, where same and different are equally likely beforehand."""
        return evidence(a, b) @ self._calibration[:-1] + self._calibration[-1]


def encoder_at(path: Path) -> FontEncoder:
    return opened_once(FontEncoder, path)


def styles(rows: np.ndarray) -> np.ndarray:
    return rows[..., :STYLE_SIZE]


def evidence(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """What the calibration weighs: (…, 2) of match odds and cosines."""
    return np.stack([match_odds(a[..., STYLE_SIZE:], b[..., STYLE_SIZE:]), (styles(a) * styles(b)).sum(-1)], -1)


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
