"""Measures and repairs the strokes of a forecast letter, whose ink is from 0 to 1."""

import cv2
import numpy as np
from skimage.filters import apply_hysteresis_threshold
from skimage.morphology import skeletonize

RIDGE_LEVELS = (0.12, 0.45)  # of the strongest ridge: where a stroke may go on, and where one may start
SPUR = 7  # pixels: a shorter branch is noise
NEIGHBOURS = np.ones((3, 3), np.float32)


def haze_of(ink: np.ndarray) -> float:
    """The share of the ink that the network is undecided about, apart from the soft edge that any stroke has."""
    edge = cv2.morphologyEx(ink, cv2.MORPH_GRADIENT, NEIGHBOURS)
    return float(np.maximum(np.minimum(ink, 1 - ink) - edge / 2, 0).sum() / max(ink.sum(), 1))


def pen_width(ink: np.ndarray) -> float:
    """The mean thickness of the strokes in pixels: twice their area over their perimeter."""
    return float(2 * ink.sum() / max(np.hypot(*np.gradient(ink)).sum(), 1))


def piece_shares(ink: np.ndarray) -> np.ndarray:
    """Each connected piece's share of the ink."""
    return _pieces(ink)[1]


def without_crumbs(ink: np.ndarray, crumb: float) -> np.ndarray:
    labels, shares = _pieces(ink)
    crumbs = np.append(False, shares < min(crumb, shares.max(initial=0)))[labels]
    return np.where(crumbs, 0, ink)


def _pieces(ink: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(np.uint8(ink > 0.5))
    areas = stats[1:, cv2.CC_STAT_AREA]
    return labels, areas / max(areas.sum(), 1)


def restroked(ink: np.ndarray, pen: float) -> np.ndarray:
    """Drawn with a round pen along the ridges of the ink."""
    padded = np.pad(ink, 8)
    ridges = cv2.GaussianBlur(padded, (0, 0), 1.5) - cv2.GaussianBlur(padded, (0, 0), 3 + pen / 2)
    lines = _pruned(skeletonize(apply_hysteresis_threshold(ridges, *(ridges.max() * level for level in RIDGE_LEVELS))))
    distance = cv2.distanceTransform(np.uint8(~lines), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    soft = cv2.GaussianBlur(np.clip(pen / 2 + 0.5 - distance, 0, 1), (0, 0), min(2, pen / 3))
    return np.clip(2 * soft - 0.5, 0, 1)[8:-8, 8:-8]


def _pruned(lines: np.ndarray) -> np.ndarray:
    """Every end is cut back, which removes the spurs, and then the ends that are left grow again."""

    def ends(mask: np.ndarray) -> np.ndarray:
        return mask & (cv2.filter2D(np.float32(mask), -1, NEIGHBOURS) < 2.5)

    kept = lines
    for _ in range(SPUR):
        kept = skeletonize(kept & ~ends(kept))
    tips = ends(kept)
    for _ in range(SPUR):
        tips = (cv2.dilate(np.uint8(tips), NEIGHBOURS) > 0) & lines & ~kept
        kept = kept | tips
    return kept if kept.any() else lines
