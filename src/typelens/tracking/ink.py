"""Cuts a line's box into words, each fitted to its ink."""

from collections.abc import Sequence

import cv2
import numpy as np

from typelens.boxes import cut_out, grown, part

STRIP_HEIGHT = 64  # pixels
SURROUND = 0.15  # looked at around the line, in line heights
CORE = 0.2  # half the height of the band that every letter crosses, in line heights
MIN_SPECK = 0.04  # of the word's largest blot; smaller ones are noise
RIM = 5  # pixels at the top and bottom of the strip that show the ground
Span = tuple[float, float]  # a word's first and last character, as shares of the line's width


def fit_words(picture: np.ndarray, line: np.ndarray, spans: Sequence[Span]) -> list[np.ndarray]:
    outer = grown(line, SURROUND)
    strip = cut_out(picture, outer, STRIP_HEIGHT)
    height, width = strip.shape[:2]
    line_height = height / (1 + 2 * SURROUND)
    margin, half_letter = SURROUND * line_height, 0.25 * line_height
    ends = margin + np.array(spans) * (width - 2 * margin)
    fences = np.concatenate([[margin], (ends[:-1, 1] + ends[1:, 0]) / 2, [width - margin]])
    band = slice(round(height / 2 - CORE * line_height), round(height / 2 + CORE * line_height))
    boxes = []
    for (first, last), left, right in zip(ends, fences, fences[1:], strict=False):
        left, right = max(left, first - 3 * half_letter), min(right, last + 3 * half_letter)
        start = max(0, round(left - 2 * half_letter))
        area = strip[:, start : round(right + 2 * half_letter)]
        core = band, slice(max(0, round(first - half_letter) - start), round(last + half_letter) - start)
        found = _extent(_ink(area, core), band, left - start, right - start)
        if found is None:
            found = np.array([core[1].start, 2 * margin, core[1].stop, height - 2 * margin])
        boxes.append(part(outer, *((found + np.array([start, 0, start, 0])) / [width, height, width, height])))
    return boxes


def _ink(area: np.ndarray, core: tuple[slice, slice]) -> np.ndarray:
    """Ink is lighter than its ground, darker, or of another colour: whichever splits the word's core most cleanly."""
    rim = np.concatenate([area[:RIM:2, ::2], area[-RIM::2, ::2]]).reshape(-1, 3)
    blue, green, red = cv2.split(area)
    away = cv2.split(cv2.absdiff(area, (*np.median(rim, axis=0), 0)))
    channels = [
        cv2.min(cv2.min(blue, green), red),
        ~cv2.max(cv2.max(blue, green), red),
        cv2.max(cv2.max(*away[:2]), away[2]),
    ]
    best, best_merit = np.zeros(area.shape[:2], bool), -np.inf
    for channel in channels:
        inside = channel[core]
        ink = channel > cv2.threshold(inside, 0, 1, cv2.THRESH_OTSU)[0]
        if 0 < (share := ink[core].mean()) < 1:
            gap = inside[ink[core]].mean() - inside[~ink[core]].mean()
            spill = (ink[:RIM].mean() + ink[-RIM:].mean()) / 2
            merit = gap * (1 - spill / share)
            if merit > best_merit:
                best, best_merit = ink, merit
    return best


def _extent(ink: np.ndarray, band: slice, left: float, right: float) -> np.ndarray | None:
    """Around the blots of ink that cross the line's middle between the fences; None if there are none."""
    _, _, stats, centres = cv2.connectedComponentsWithStats(ink.astype(np.uint8))
    (x, y, width, height, area), across = stats[1:].T, centres[1:, 0]
    own = (across > left) & (across < right) & (y < band.stop) & (y + height > band.start)
    if (whole := own & (y > 0) & (y + height < len(ink))).any() and area[whole].sum() > 0.3 * area[own].sum():
        own = whole  # the others run out of the strip: scenery, or another line
    if not own.any():
        return None
    own &= area >= MIN_SPECK * area[own].max()
    return np.array([x[own].min(), y[own].min(), (x + width)[own].max(), (y + height)[own].max()], float)
