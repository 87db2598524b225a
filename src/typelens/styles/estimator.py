"""The font style estimator: six class likelihoods for a picture of a word (thesis, 4.4.2). It runs without torch."""

from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np

from typelens.media.pictures import border_of, principal_grey, trimmed
from typelens.runtime import open_with_notes
from typelens.styles.tables import FONT_CLASSES

VIEW_HEIGHT, VIEW_WIDTH = 64, 128  # pixels
STRIDE = 80  # pixels: at most this between the views of a word
MAX_VIEWS = 8  # of one long word
GROUND = 64  # the level of a view's ground; its ink is at 255


class FontEstimator:
    def __init__(self, path: Path) -> None:
        self._session, self.notes = open_with_notes(path, "font style estimator", "network")
        self.network: str = self.notes["network"]

    def estimate(self, pictures: Iterable[np.ndarray]) -> np.ndarray:
        """Probabilities (picture, class), from the mean logits of each picture's views."""
        logits = [self._session.run(None, {"views": views(picture)})[0].mean(0) for picture in pictures]
        odds = np.exp(np.reshape(logits, (-1, len(FONT_CLASSES))), dtype=np.float64)
        return (odds / odds.sum(1, keepdims=True)).astype(np.float32)


def views(picture: np.ndarray) -> np.ndarray:
    """8-bit windows (view, y, x) that cover a word, with its ink on the bright side."""
    grey = trimmed(principal_grey(picture))
    width = int(np.clip(round(grey.shape[1] * VIEW_HEIGHT / len(grey)), 1, 8 * MAX_VIEWS * VIEW_WIDTH))
    strip = cv2.resize(
        grey, (width, VIEW_HEIGHT), interpolation=cv2.INTER_AREA if len(grey) > VIEW_HEIGHT else cv2.INTER_CUBIC
    )
    strip -= np.median(border_of(strip))
    if (strip * strip * strip).sum() < 0:
        strip = -strip
    strip = GROUND + strip * ((255 - GROUND) / max(np.quantile(strip[::2, ::2], 0.99), 0.3 * strip.max(), 1e-3))
    spare = max(0, VIEW_WIDTH - width)
    pixels = np.pad(
        strip.clip(0, 255).astype(np.uint8), ((0, 0), (spare // 2, spare - spare // 2)), constant_values=GROUND
    )
    overhang = pixels.shape[1] - VIEW_WIDTH
    starts = np.linspace(0, overhang, min(1 - overhang // -STRIDE, MAX_VIEWS)).astype(int)
    return np.stack([pixels[:, start : start + VIEW_WIDTH] for start in starts])
