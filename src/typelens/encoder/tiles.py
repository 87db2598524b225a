"""Any picture of text as square tiles of white ink on black, which is all that the encoder sees."""

import math

import cv2
import numpy as np

from typelens.media.pictures import border_of

TILE = 64  # pixels
LETTER_SIDE = 60  # pixels: the longer side of ink that fits one tile
WORD_HEIGHT = 52  # pixels: of ink that takes several
MAX_LETTER_ASPECT = 1.75  # width over height; few single letters are wider
INK_LEVEL = 0.3  # share of full contrast from which a pixel counts as ink


def coverage(grey: np.ndarray) -> np.ndarray:
    """8-bit ink on black, cut to the ink. The ground is the shade of the border, whether dark or light."""
    border = np.sort(border_of(grey))
    ground = float(border[len(border) // 2])
    darkest, lightest = cv2.minMaxLoc(grey)[:2]
    contrast = lightest - ground if lightest - ground > ground - darkest else darkest - ground
    gain = 255 / (contrast or 1)
    ink = cv2.addWeighted(grey, gain, grey, 0, -ground * gain, dtype=cv2.CV_8U)
    x, y, width, height = cv2.boundingRect(cv2.compare(ink, 255 * INK_LEVEL, cv2.CMP_GT))
    return ink[y : y + height, x : x + width] if width else ink


def fits_one_tile(ink: np.ndarray) -> bool:
    return ink.shape[1] <= MAX_LETTER_ASPECT * len(ink)


def strip_of(ink: np.ndarray, zoom: int = 1) -> np.ndarray:
    """The ink in the middle of a strip that is one tile high, and at least one wide."""
    height, width = ink.shape
    scale = LETTER_SIDE / max(ink.shape) if fits_one_tile(ink) else WORD_HEIGHT / height
    width, height = zoom * max(1, round(width * scale)), zoom * max(1, round(height * scale))
    strip = np.zeros((zoom * TILE, max(zoom * TILE, width + zoom * (TILE - LETTER_SIDE))), np.uint8)
    top, left = (len(strip) - height) // 2, (strip.shape[1] - width) // 2
    method = cv2.INTER_AREA if zoom * scale < 1 else cv2.INTER_CUBIC
    strip[top : top + height, left : left + width] = cv2.resize(ink, (width, height), interpolation=method)
    return strip


def tile_starts(strip: np.ndarray, stride: int) -> np.ndarray:
    """Left edges of tiles that cover the strip evenly, at most `stride` apart."""
    spare = strip.shape[1] - TILE
    return np.linspace(0, spare, 1 + math.ceil(spare / stride)).round().astype(int)


def tiles_of(strip: np.ndarray, stride: int) -> np.ndarray:
    """Those that hold ink; a gap between words says nothing of the font."""
    tiles = np.stack([strip[:, left : left + TILE] for left in tile_starts(strip, stride)])
    peaks = tiles.max((1, 2))
    return tiles[peaks >= INK_LEVEL * peaks.max()]
