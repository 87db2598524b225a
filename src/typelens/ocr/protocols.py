"""What a text detector and a recogniser must do. Both take batches."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import cv2
import numpy as np

CROP_HEIGHT = 48  # pixels
SIDE_STEP = 32  # pixels: detectors need sides that are multiples of this


@dataclass(frozen=True)
class Found:
    boxes: np.ndarray  # (box, 4, 2); a box may be upside down
    scores: np.ndarray


@dataclass(frozen=True)
class Reading:
    text: str
    places: np.ndarray  # each character's middle, as a share of the crop's width
    scores: np.ndarray  # each character's probability


class Detector(Protocol):
    tight: bool  # whether its boxes fit the ink; loose ones are fitted after they are read

    def find(self, pictures: np.ndarray) -> list[Found]:
        """The words or lines of BGR pictures (picture, y, x, 3), as `stacked` gives them."""


class Recogniser(Protocol):
    def read(self, crops: Sequence[np.ndarray]) -> list[Reading]:
        """The text of upright BGR crops, CROP_HEIGHT high."""


def stacked(pictures: list[np.ndarray]) -> np.ndarray:
    """As a batch for a detector. Padding has the mean colour of the last row, so it adds no hard edge."""
    sides = np.max([picture.shape[:2] for picture in pictures] or [(0, 0)], axis=0)
    stack = np.empty((len(pictures), *(-(-sides // SIDE_STEP) * SIDE_STEP), 3), np.uint8)
    for padded, picture in zip(stack, pictures, strict=True):
        below, right = np.subtract(padded.shape, picture.shape)[:2].tolist()
        cv2.copyMakeBorder(picture, 0, below, 0, right, cv2.BORDER_CONSTANT, padded, cv2.mean(picture[-1]))
    return stack
