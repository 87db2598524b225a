"""What a text detector and a recogniser must do. Each is chosen by name in the config."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np


@dataclass(frozen=True)
class Reading:
    text: str
    places: np.ndarray  # each character's middle, as a share of the box's width
    scores: np.ndarray  # each character's probability


class Detector(Protocol):
    def find(self, picture: np.ndarray) -> list[np.ndarray]:
        """Boxes around the lines or words of a BGR picture, each as level as its shape allows."""


class Recogniser(Protocol):
    def read(self, picture: np.ndarray, box: np.ndarray) -> Reading:
        """The text in one box of a BGR picture."""
