"""New designs derived from a face, so that a network has too many to learn by heart."""

from dataclasses import dataclass

import cv2
import numpy as np


@dataclass(frozen=True)
class Variation:
    stretch: float
    slant: float
    swell: tuple[float, float]  # added to the thickness of upright and level strokes, in ems
    rounding: float  # in ems

    @classmethod
    def any(cls, rng: np.random.Generator) -> "Variation":
        chance = rng.random(4)
        swell = rng.uniform(0.012, 0.05) * np.array([(1, 1), (1, 1), (1, 0), (0, 0.6)][rng.integers(4)])
        return cls(
            stretch=float(np.exp(rng.choice([-1, 1]) * rng.uniform(0.08, 0.3))),
            slant=rng.uniform(0.08, 0.25) if chance[0] < 0.15 else 0.0,
            swell=tuple(swell) if chance[1] < 0.5 else (0.0, 0.0),
            rounding=rng.uniform(0.01, 0.025) if chance[2] < 0.2 else 0.0,
        )

    def matrix(self, height: int, em: int) -> np.ndarray:
        """Where a point of a picture this high goes."""
        return np.array([[self.stretch, -self.slant, _pad(em) + self.slant * height], [0, 1, _pad(em)]])

    def apply(self, ink: np.ndarray, em: int) -> np.ndarray:
        height, width = ink.shape
        size = round(width * self.stretch + self.slant * height) + 2 * _pad(em), height + 2 * _pad(em)
        ink = cv2.warpAffine(ink, self.matrix(height, em), size)
        if any(self.swell):
            ink = cv2.dilate(ink, np.ones([1 + round(side * em) for side in self.swell[::-1]], np.uint8))
        if self.rounding:
            gain = 2.5 * self.rounding * em
            soft = cv2.GaussianBlur(ink, (0, 0), self.rounding * em)
            ink = cv2.addWeighted(soft, gain, soft, 0, 127 - 90 * gain)
        return ink


def _pad(em: int) -> int:
    return 2 + em // 24
