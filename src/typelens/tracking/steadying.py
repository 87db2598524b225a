"""Takes the detector's jitter out of a track, and leaves the word's own motion in."""

import numpy as np
from scipy.ndimage import median_filter

from typelens.boxes import as_points, height_of, width_of

NEIGHBOURS = 7  # sightings on each side that a box is compared with
SECONDS = 0.12  # standard deviation of their weights
MAX_STRETCH = 0.18  # in the logarithm of the proportions
JITTER = 0.07  # word heights: a neighbour further than about this from the local trend has really moved


def well_shaped(boxes: np.ndarray) -> np.ndarray:
    """Which boxes have about the proportions of those around them. A word keeps its own as it moves, turns and grows,
    so the others hold only a part of it, or a neighbour too."""
    shapes = np.log(0.5 + np.maximum(aspects := width_of(boxes) / height_of(boxes), 1 / aspects))
    return abs(shapes - median_filter(shapes, NEIGHBOURS, mode="nearest")) <= MAX_STRETCH


def steadied(times: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """Each box becomes the value of a straight line through its neighbours, fitted again without those that stray."""
    corners = _same_way_up(boxes @ [1, 1j])
    near = np.arange(len(times))[:, None] + np.arange(-NEIGHBOURS, NEIGHBOURS + 1)
    inside, near = (near >= 0) & (near < len(times)), near.clip(0, len(times) - 1)
    offsets, others = (times[near] - times[:, None])[..., None], corners[near]
    closeness = inside[..., None] * np.exp(-0.5 * (offsets / SECONDS) ** 2)
    jitter = JITTER * abs(corners[:, 3:] - corners[:, :1])[:, None]
    trend = corners[:, None]
    for _ in range(3):
        weights = closeness / (1 + np.square(abs(others - trend) / jitter).mean(2, keepdims=True)) ** 2
        weights /= weights.sum(1, keepdims=True)
        middle, mean = ((weights * values).sum(1, keepdims=True) for values in (offsets, others))
        spread = (weights * (offsets - middle) ** 2).sum(1, keepdims=True) + 1e-6
        trend = mean + (offsets - middle) * (weights * (offsets - middle) * others).sum(1, keepdims=True) / spread
    return as_points(trend[:, NEIGHBOURS])


def _same_way_up(corners: np.ndarray) -> np.ndarray:
    """Words such as "NO" also read when turned. Corners follow their neighbours in time, and the majority's top."""
    across = corners[:, 1] - corners[:, 0]
    turns = np.append(0, np.cumsum(np.round(np.angle(across[1:] / across[:-1]) / (np.pi / 2)).astype(int))) % 4
    return np.take_along_axis(corners, (np.arange(4) - turns[:, None] + np.bincount(turns).argmax()) % 4, axis=1)
