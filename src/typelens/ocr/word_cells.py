"""How the default detector's output cells describe words, written both ways: from boxes, and back to boxes.

A cell on a word's midline gives a score, its distances to the word's left, top, right and bottom, and the word's
direction. Each stride takes words of its own heights, so a large faint word and the words over it do not compete.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from typelens.boxes import as_points, grown, height_of, width_of

STRIDES = (8, 16, 32)  # pixels
HEIGHTS = ((0, 40), (28, 84), (60, np.inf))  # pixels, for each stride; they overlap so that no height is marginal
OUTPUTS = 7
SCORE, SIDES, DIRECTION = 0, slice(1, 5), slice(5, 7)
UNIT = 2  # strides, in which distances are given
MIDLINE = 0.2  # half its thickness, in word heights
# Which end a word starts from is left to the recogniser. Directions wrap at a rare angle, not at 90°.
WRAP = np.radians(66)


@cache
def cells(width: int, height: int) -> tuple[np.ndarray, np.ndarray]:
    """Each cell's middle (complex) and stride, in the order of the network's outputs."""
    grids = [
        (np.arange(stride / 2, width, stride) + 1j * np.arange(stride / 2, height, stride)[:, None]).ravel()
        for stride in STRIDES
    ]
    return np.concatenate(grids), np.repeat(STRIDES, [len(grid) for grid in grids])


def targets(boxes: np.ndarray, slivers: np.ndarray, size: tuple[int, int]) -> tuple[np.ndarray, np.ndarray]:
    """What each cell should give (cell, output), with its weight in place of the score; and whether it counts."""
    middles, strides = cells(*size)
    wanted, counts = np.zeros((len(middles), OUTPUTS), np.float32), np.ones(len(middles), bool)
    if len(slivers):
        counts &= ~(_sides(grown(slivers, 0.3), middles)[0] > 0).all(0).any(0)
    if not len(boxes):
        return wanted, counts
    sides, directions = _sides(boxes, middles)
    heights, widths = height_of(boxes)[:, None], width_of(boxes)[:, None]
    along, across = abs(sides[0] - sides[2]) / 2, abs(sides[1] - sides[3]) / 2
    low, high = np.array(HEIGHTS)[np.searchsorted(STRIDES, strides)].T
    near = (across <= np.maximum(MIDLINE * heights, 0.55 * strides)) & (
        along <= np.maximum(widths / 2 - 0.1 * heights, 0.55 * strides)
    )
    fits = near & (heights >= low) & (heights < high)
    nearness = np.where(fits, across / heights + 0.1 * along / widths, np.inf)
    own = np.flatnonzero(fits.any(0))
    word = nearness[:, own].argmin(0)
    wanted[own, SCORE] = np.bincount(word)[word] ** -0.7  # nearly equal for each word, however many cells it has
    wanted[own, SIDES] = (sides[:, word, own] / (UNIT * strides[own])).T
    wanted[own, DIRECTION] = as_points(directions[word])
    # A word just outside a stride's heights is neither asked for nor forbidden there.
    counts &= ~(near & (heights >= low / 1.25) & (heights < high * 1.25)).any(0)
    return wanted, counts | fits.any(0)


def flattened(outputs: Sequence[np.ndarray]) -> np.ndarray:
    """One picture's outputs at each stride, as (cell, output)."""
    return np.concatenate([level.reshape(OUTPUTS, -1) for level in outputs], axis=1).T


def _sides(boxes: np.ndarray, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Distances (side, box, point), and each box's direction as a complex unit."""
    corners = boxes @ [1, 1j]
    angles = (np.angle(corners[:, 1] - corners[:, 0]) - WRAP) % np.pi + WRAP - np.pi
    directions = np.exp(1j * angles)
    offsets = ((points - corners.mean(1)[:, None]) / directions[:, None]).astype(np.complex64)
    half_width, half_height = (side[:, None].astype(np.float32) / 2 for side in (width_of(boxes), height_of(boxes)))
    sides = [
        half_width + offsets.real,
        half_height + offsets.imag,
        half_width - offsets.real,
        half_height - offsets.imag,
    ]
    return np.stack(sides), directions
