"""The baseline that anyone would try first: copy the training face whose references look most alike."""

import cv2
import numpy as np

from typelens.fonts.glyphs import resize
from typelens.generate.tables import SCORED_SIZE


class NearestFace:
    def __init__(self, glyphs: np.ndarray) -> None:
        self._by_letter = np.ascontiguousarray(resize(glyphs, SCORED_SIZE).swapaxes(0, 1))

    def alphabet(self, references: np.ndarray, shown: np.ndarray) -> np.ndarray:
        """By the sum of absolute differences over the same letters."""
        known = self._by_letter.reshape(*self._by_letter.shape[:2], -1)
        apart = [
            cv2.batchDistance(known[letter], own.reshape(1, -1), cv2.CV_32S, normType=cv2.NORM_L1, K=1)[0]
            for own, letter in zip(resize(references[None], SCORED_SIZE)[0], shown, strict=True)
        ]
        return self._by_letter[:, np.sum(apart, 0).argmin()]
