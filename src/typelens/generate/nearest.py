"""The baseline that anyone would try first: copy the training face whose references look most alike."""

import numpy as np

from typelens.fonts.glyphs import resize
from typelens.generate.tables import SCORED_SIZE


class NearestFace:
    def __init__(self, glyphs: np.ndarray) -> None:
        self._glyphs = resize(glyphs, SCORED_SIZE)

    def alphabet(self, references: np.ndarray, shown: np.ndarray) -> np.ndarray:
        """By the sum of absolute differences over the same letters."""
        known, own = self._glyphs[:, shown], resize(references[None], SCORED_SIZE)
        return self._glyphs[(np.maximum(known, own) - np.minimum(known, own)).sum((1, 2, 3)).argmin()]
