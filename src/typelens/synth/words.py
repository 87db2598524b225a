"""Pictures of made-up words in fonts of known class, for the font style estimator (thesis, 4.4.2)."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
import pandas as pd

from typelens.synth.lettering import EM, LETTER_POOL, MAX_FACES, Typeface
from typelens.synth.scenery import in_video, photograph
from typelens.synth.variation import Variation

CASES = (str.upper, str.title, str.lower)
EMS = (36, 96)  # pixels: the sizes that a word is shown at
VIDEO_SHARE = 0.5  # of the pictures; the others have a plain ground
VARIED_SHARE = 0.85  # of the training words
DERIVED_HYBRIDS = 0.4  # share of that class's training words that are sans-serif faces with swollen uprights
FULL_CLASS = 40  # families; a class with fewer gets fewer words, or its designs would be learned by heart


class WordSource:
    """The families of a class come equally often, however many faces they have."""

    def __init__(self, folder: Path, faces: pd.DataFrame) -> None:
        self.faces = faces.sample(min(len(faces), MAX_FACES), random_state=0).sort_values("face", ignore_index=True)
        self._rows = list(self.faces.itertuples())
        self._families = _families_by_class(self.faces)
        self._light = _families_by_class(self.faces[~self.faces["style"].str.contains("(?i)bold|black|heavy")])
        self.classes = sorted(self._families)
        shares = np.sqrt([min(len(self._families[name]), FULL_CLASS) for name in self.classes])
        self.shares = shares / shares.sum()  # of the training words
        self._open = cache(lambda file, *details: Typeface(folder / file, *details))

    def pick(self, font_class: str, rng: np.random.Generator) -> int:
        """The number of a face."""
        return _pick(self._families[font_class], rng)

    def picture(self, number: int, letters: int, rng: np.random.Generator, variation: Variation | None) -> np.ndarray:
        face = self._rows[number]
        text = CASES[rng.integers(3) * face.lowercase]("".join(rng.choice(LETTER_POOL, letters)))
        spacing = (rng.uniform(-0.02, 0.15) if rng.random() < 0.2 else 0.0) + (variation.swell[0] if variation else 0)
        ink = self._open(face.file, face.font_index, face.axes, face.lowercase).set(text, spacing).ink
        ink = variation.apply(ink, EM) if variation else ink
        size = (np.array(ink.shape[::-1]) * rng.uniform(*EMS) / EM).round().clip(1).astype(int)
        ink = cv2.resize(ink, size, interpolation=cv2.INTER_AREA)
        return (in_video if rng.random() < VIDEO_SHARE else photograph)(ink, rng)

    def lesson(self, rng: np.random.Generator) -> tuple[np.ndarray, str, str]:
        """A short training word, with its class and its category."""
        font_class, letters = self.classes[rng.choice(len(self.classes), p=self.shares)], int(rng.integers(2, 7))
        variation: Variation | None
        if font_class == "hybrid" and "sans_serif" in self._light and rng.random() < DERIVED_HYBRIDS:
            number = _pick(self._light["sans_serif"], rng)
            variation = Variation(rng.uniform(0.85, 1.05), 0.0, (rng.uniform(0.035, 0.075), 0.0), 0.0)
        else:
            number = self.pick(font_class, rng)
            variation = _within_class(rng) if rng.random() < VARIED_SHARE else None
        return self.picture(number, letters, rng, variation), font_class, self._rows[number].category


def _families_by_class(faces: pd.DataFrame) -> dict[str, list[np.ndarray]]:
    return {
        name: [family.index.to_numpy() for _, family in members.groupby("family")]
        for name, members in faces.groupby("font_class")
    }


def _pick(families: list[np.ndarray], rng: np.random.Generator) -> int:
    members = families[rng.integers(len(families))]
    return int(members[rng.integers(len(members))])


def _within_class(rng: np.random.Generator) -> Variation:
    swell = rng.uniform(0.008, 0.04) * (rng.random() < 0.4)
    return Variation(np.exp(rng.normal(0, 0.2)), rng.uniform(-0.1, 0.25) * (rng.random() < 0.3), (swell, swell), 0.0)
