"""Training tiles: letters and parts of words, in real faces and in faces derived from them."""

import string
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import pandas as pd

from typelens.encoder.tiles import TILE, coverage, strip_of
from typelens.errors import InputError
from typelens.synth.lettering import LETTER_POOL, MAX_FACES, Typeface
from typelens.synth.scenery import photograph
from typelens.synth.variation import Variation

LARGE_EM = 144  # pixels: capitals are scaled down from this, as from a careful rendering
SMALL_EMS = (36, 88)  # pixels: each face is also drawn at one size in this range, where hinting shows
CAPITAL_SHARE = 0.52
WORD_SHARE = 0.4  # the rest are small letters and digits
SIBLING_SHARE = 0.3  # of a batch's faces follow another of their family, as hard negatives
DERIVED_SHARE = 0.3


class Specimens:
    def __init__(self, folder: Path, faces: pd.DataFrame) -> None:
        if len(faces) < 2:
            raise InputError("the encoder needs at least two training fonts: set fonts.path")
        faces = faces.sample(min(len(faces), MAX_FACES), random_state=0).sort_values("face", ignore_index=True)
        self.families = sorted(set(faces["family"]))
        self._faces = list(faces.itertuples())
        self._relatives = faces.groupby("family").indices
        self._designs = pd.factorize(faces["design"])[0]
        self._small_ems = np.random.default_rng(0).integers(*SMALL_EMS, len(faces)).tolist()
        self._open = cache(lambda file, *details: Typeface(folder / file, *details))

    def batch(self, count: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        """Two tiles (design, 2, y, x) of each of `count` designs, and numbers that are equal for equal designs."""
        numbers = rng.integers(len(self._faces), size=count)
        for place in np.flatnonzero(rng.random(count) < SIBLING_SHARE).tolist():
            numbers[place] = rng.choice(self._relatives[self._faces[numbers[place - 1]].family])
        derived = (rng.random(count) < DERIVED_SHARE) | (numbers == np.roll(numbers, 1))
        tiles = np.empty((count, 2, TILE, TILE), np.uint8)
        for place, number in enumerate(numbers.tolist()):
            variation = Variation.any(rng) if derived[place] else None
            tiles[place] = [self._tile(number, variation, rng) for _ in range(2)]
        return tiles, np.where(derived, -1 - np.arange(count), self._designs[numbers])

    def _tile(self, number: int, variation: Variation | None, rng: np.random.Generator) -> np.ndarray:
        face, (kind, size, wear, tracking) = self._faces[number], rng.random(4)
        is_word = kind > 1 - WORD_SHARE
        em = self._small_ems[number] if size < (0.7 if is_word else 0.25) and not variation else LARGE_EM
        typeface = self._open(face.file, face.font_index, face.axes, face.lowercase, em)
        spacing = rng.uniform(-0.02, 0.12) if tracking < 0.15 else 0.0
        ink = typeface.set(_text(kind, face.lowercase, rng), spacing).ink
        ink = variation.apply(ink, em) if variation else ink
        if wear < (0.8 if is_word else 0.12):
            shrink = min(1.0, rng.uniform(44, 110) / em)
            small = cv2.resize(
                ink, [max(1, round(side * shrink)) for side in ink.shape[::-1]], interpolation=cv2.INTER_AREA
            )
            ink = photograph(small, rng)
        else:
            ink = cv2.copyMakeBorder(ink, 1, 1, 1, 1, cv2.BORDER_CONSTANT)
            ink = cv2.compare(ink, 100, cv2.CMP_GT) if wear > 0.95 else ink
        strip = strip_of(coverage(ink))
        left = rng.integers(strip.shape[1] - TILE + 1)
        return np.roll(strip[:, left : left + TILE], rng.integers(-1, 2), 0)


def _text(kind: float, lowercase: bool, rng: np.random.Generator) -> str:
    if kind < CAPITAL_SHARE:
        return string.ascii_uppercase[rng.integers(26)]
    letters = "".join(LETTER_POOL[at] for at in rng.integers(len(LETTER_POOL), size=rng.integers(3, 6)))
    digits = str(rng.integers(1000, 10000))
    if kind < 1 - WORD_SHARE:
        text = digits[-1] if rng.random() < 0.25 else string.ascii_lowercase[rng.integers(26)]
    else:
        text = (*[letters] * 8, *[letters.title()] * 6, *[letters.upper()] * 5, digits)[rng.integers(20)]
    return text if lowercase else text.upper()
