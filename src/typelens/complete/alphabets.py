"""The completer's training data: a few capitals at a time, of real faces and of designs derived from them."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pandas as pd

from typelens.complete.letters import TOP, Letter
from typelens.fonts.raster import open_font
from typelens.fonts.tables import LETTERS
from typelens.progress import progress
from typelens.synth.variation import Variation

EM = 192  # pixels
VARIED_SHARE, WAISTED_SHARE = 0.7, 0.3
STRETCH_POWERS = (0.3, 1, 1, 1.8)
MAX_WAIST = 0.06  # in cap heights


class Alphabets:
    def __init__(self, folder: Path, faces: pd.DataFrame) -> None:
        rows = progress(faces.itertuples(), "drawing capitals", len(faces))
        fonts = (open_font(folder / row.file, EM, row.font_index, row.axes) for row in rows)
        self._letters = [[Letter.of(font, letter) for letter in LETTERS] for font in fonts]
        self._cap_heights = [max(1, np.median([one.fitted()[1][TOP] for one in own])) for own in self._letters]
        shares = (
            faces.groupby("superfamily")["face"].transform("size").to_numpy() ** -0.6
        )  # 18 weights are not 18 ideas
        self._chances = shares / shares.sum()

    def batch(self, faces: int, each: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Pictures, boxes in cap heights, and letters, each by (face, capital)."""
        letters = np.array([rng.permutation(len(LETTERS))[:each] for _ in range(faces)])
        chosen = rng.choice(len(self._letters), faces, p=self._chances)
        pictures, boxes = zip(*(self._some(*pair, rng) for pair in zip(chosen, letters, strict=True)), strict=True)
        return np.array(pictures), np.array(boxes, np.float32), letters

    def _some(self, face: int, letters: np.ndarray, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        own = [self._letters[face][letter] for letter in letters]
        if rng.random() < VARIED_SHARE:
            variation = Variation.any(rng)
            variation = replace(variation, stretch=variation.stretch ** rng.choice(STRETCH_POWERS))
            own = [_varied(letter, variation) for letter in own]
        if rng.random() < WAISTED_SHARE:
            shift = rng.uniform(-MAX_WAIST, MAX_WAIST)
            own = [_waisted(letter, shift, self._cap_heights[face]) for letter in own]
        pictures, boxes = zip(*(letter.fitted() for letter in own), strict=True)
        return np.array(pictures), np.array(boxes) / (self._cap_heights[face] * rng.lognormal(0, 0.015))


def _varied(letter: Letter, variation: Variation) -> Letter:
    x, y = variation.matrix(len(letter.ink), EM) @ (*letter.origin, 1)
    across, up = (EM * side / 2 for side in variation.swell)
    advance = letter.advance * variation.stretch + 2 * across
    return Letter(variation.apply(letter.ink, EM), (x - across, y + up), advance)


def _waisted(letter: Letter, shift: float, cap_height: float) -> Letter:
    """Its middle raised or lowered, with its top and its feet left in place."""
    xs, ys = np.meshgrid(*(np.arange(side, dtype=np.float32) for side in letter.ink.shape[::-1]))
    heights = np.clip((letter.origin[1] - ys[:, :1]) / cap_height, 0, 1)
    ys += shift * cap_height * np.sin(np.pi * heights) ** 2
    return replace(letter, ink=cv2.remap(letter.ink, xs, ys, cv2.INTER_LINEAR))
