"""From a picture file to the ink that the encoder takes."""

from pathlib import Path

import cv2
import numpy as np

from typelens.encoder.tiles import coverage, fits_one_tile
from typelens.errors import InputError
from typelens.media.pictures import border_of, read_picture, unless_blank

MAX_ASPECT = 100  # width over height of the ink: about 200 letters
MIN_SLOPE = 0.05  # change along the border, as a share of the picture's contrast, that is worth levelling
MAX_STRAY = 0.3  # of a border pixel from the plane, on the same scale
MIN_GAP = 0.7  # thickness of a letter's widest gap over that of its widest stroke, in all but the heaviest faces


def read_ink(path: Path) -> np.ndarray:
    grey = unless_blank(_evenly_lit(read_picture(path)), path)
    if (ground := _ground_of_tight_letter(grey)) is not None:
        grey = np.pad(grey, 1, constant_values=ground)
    ink = coverage(grey)
    if ink.shape[1] > MAX_ASPECT * ink.shape[0]:
        raise InputError(
            f"the text in {path} is over {MAX_ASPECT} times as wide as high: crop it to a word", "too_long"
        )
    return ink


def _evenly_lit(grey: np.ndarray) -> np.ndarray:
    """Less the plane that the border lies in, if it does lie in one. A gradient would otherwise count as ink."""
    border = border_of(grey)
    if np.ptp(border) < MIN_SLOPE * (span := np.ptp(grey)):
        return grey
    ys, xs = np.ogrid[: len(grey), : grey.shape[1]]
    places = np.column_stack([border_of(np.broadcast_to(axis, grey.shape)) for axis in (ys, xs, 1)])
    plane = np.linalg.lstsq(places, border)[0]
    if np.abs(places @ plane - border).max() > MAX_STRAY * span:  # ink touches the border
        return grey
    return grey - (plane[0] * ys).astype(np.float32) - (plane[1] * xs).astype(np.float32)


def _ground_of_tight_letter(grey: np.ndarray) -> float | None:
    """An E cropped to its ink has a border of ink. Its gaps are about as thick as its strokes, and none runs across."""
    if not fits_one_tile(grey) or min(grey.shape) < 4:
        return None
    darkest, lightest = cv2.minMaxLoc(grey)[:2]
    if np.ptp(border_of(grey)) < (lightest - darkest) / 2:
        return None
    light = grey[1:-1, 1:-1] > (darkest + lightest) / 2  # the outermost pixels are only partly covered
    light_is_rarer = border_of(light).mean() < 0.5
    rarer = (light == light_is_rarer).astype(np.uint8)
    spans = cv2.connectedComponentsWithStats(rarer)[2][1:, 2:4] / light.shape[::-1]
    rarer_is_ground = spans.max(initial=0) < 0.95 and _thickness(rarer) > MIN_GAP * _thickness(1 - rarer)
    return lightest if light_is_rarer == rarer_is_ground else darkest


def _thickness(mask: np.ndarray) -> float:
    return cv2.distanceTransform(np.pad(mask, 1), cv2.DIST_L2, 3).max()
