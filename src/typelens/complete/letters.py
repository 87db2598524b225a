"""A capital as the network sees it: a picture fitted to a square, and a box that says where it stands."""

from dataclasses import dataclass

import cv2
import numpy as np
from PIL import ImageFont

SIZE = 128  # pixels
ROOM = 120  # the longer side of the ink
BOTTOM, TOP, LEFT, RIGHT, WIDTH = range(5)  # a box: heights over the baseline, side bearings, and the ink's width
BOX_SIZE = 5
ByLetter = dict[str, np.ndarray]
FAINT = 48  # paler ink does not widen a box


@dataclass(frozen=True)
class Letter:
    """In pixels. The origin is on the baseline, measured from the picture's top left."""

    ink: np.ndarray
    origin: tuple[float, float]
    advance: float

    @classmethod
    def of(cls, font: ImageFont.FreeTypeFont, character: str) -> "Letter":
        mask, (left, top) = font.getmask2(character, "L", anchor="ls")
        ink = np.frombuffer(bytes(mask), np.uint8).reshape(mask.size[::-1])
        return cls(ink, (-left, -top), font.getlength(character))

    def fitted(self) -> tuple[np.ndarray, np.ndarray]:
        """The picture and the box."""
        left, top, width, height = cv2.boundingRect(np.uint8(self.ink >= min(FAINT, self.ink.max())))
        scale = ROOM / max(width, height)
        # Centred to a fraction of a pixel: rounding would be noise that the network cannot foresee.
        shift = (SIZE - 1) / 2 - scale * np.array([left + (width - 1) / 2, top + (height - 1) / 2])
        ink = self.ink if scale > 0.7 else cv2.GaussianBlur(self.ink, (0, 0), 0.4 / scale)
        picture = cv2.warpAffine(ink, np.c_[scale * np.eye(2), shift], (SIZE, SIZE))
        x, y = self.origin
        return picture, np.array(
            [y - top - height, y - top, left - x, x + self.advance - left - width, width], np.float32
        )


def fitted_picture(ink: np.ndarray) -> np.ndarray:
    """Of a letter whose place in a font is not known."""
    return Letter(ink, (0, 0), 0).fitted()[0]
