"""The default detector: our small network, in 8-bit ONNX, run on a picture and on smaller copies of it."""

import math
from pathlib import Path

import cv2
import numpy as np

from typelens.ocr.protocols import Found, stacked
from typelens.ocr.voting import fuse, votes_of
from typelens.ocr.word_cells import flattened
from typelens.runtime import on_gpu, open_session

# The network sees too little of a tall word to know where it ends. So the picture is halved twice, and each copy
# votes for words of these heights, in pixels of the first.
HEIGHTS = ((0, 90), (32, 180), (72, math.inf))
MIN_SCORES = (0.28, 0.33, 0.48)  # a small copy makes a whole block of text, or any large shape, look like a word


class FastDetector:
    tight = True

    def __init__(self, weights: Path) -> None:
        self._session = open_session(weights)

    def find(self, pictures: np.ndarray) -> list[Found]:
        if len(pictures) > 1 and not on_gpu(self._session):  # one picture's features fit a CPU's cache
            return [found for picture in pictures for found in self.find(picture[None])]
        votes: list[list[np.ndarray]] = [[] for _ in pictures]
        for halvings, ((low, high), min_score) in enumerate(zip(HEIGHTS, MIN_SCORES, strict=True)):
            if halvings:
                pictures = stacked(
                    [cv2.resize(p, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) for p in pictures]
                )
            for own, *levels in zip(votes, *self._session.run(None, {"pictures": pictures}), strict=True):
                cast = votes_of(flattened(levels), pictures.shape[2:0:-1], 2**halvings, min_score)
                own.append(cast[(cast["height"] >= low) & (cast["height"] < high)])
        return [fuse(np.concatenate(own)) for own in votes]
