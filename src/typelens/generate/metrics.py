"""How close a generated glyph is to the real one (thesis, 3.4.2). Glyphs are 8-bit, with ink at 255."""

import cv2
import numpy as np
from skimage.metrics import structural_similarity

FAINTEST_INK = 32  # Otsu's method would find a shape even in the noise of a blank picture


def binarise(glyph: np.ndarray) -> np.ndarray:
    if glyph.max() < FAINTEST_INK:
        return np.zeros(glyph.shape, bool)
    return cv2.threshold(glyph, 0, 1, cv2.THRESH_OTSU)[1].astype(bool)


def phd(a: np.ndarray, b: np.ndarray) -> float:
    """Pseudo-Hamming distance: from each ink pixel to the other shape's nearest, summed both ways."""
    return float(_distances(a, b).sum() + _distances(b, a).sum())


def hausdorff(a: np.ndarray, b: np.ndarray) -> float:
    """Between the Canny edges of two shapes. A blank border gives ink at the picture's edge an outline too."""
    a, b = (cv2.Canny(np.pad(shape, 2).astype(np.uint8) * 255, 100, 200) > 0 for shape in (a, b))
    return float(max(_distances(a, b).max(initial=0), _distances(b, a).max(initial=0)))


def compare(drawn: np.ndarray, real: np.ndarray, awareness: np.ndarray) -> dict[str, float | bool]:
    error = np.abs(drawn / 255 - real / 255)
    a, b = binarise(drawn), binarise(real)
    return {
        "empty": not a.any(),
        "l1": error.mean(),
        "weighted_l1": (error * awareness / 255).mean(),
        "hausdorff": hausdorff(a, b),
        "phd": phd(a, b),
        "iou": (a & b).sum() / max((a | b).sum(), 1),
        "ssim": structural_similarity(drawn, real, data_range=255),
    }


def _distances(points: np.ndarray, shape: np.ndarray) -> np.ndarray:
    """An empty shape is a diagonal away from everything, so that empty outputs count against a model."""
    if not shape.any():
        return np.full(points.sum(), np.hypot(*shape.shape))
    distances = cv2.distanceTransform((~shape).astype(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)[points]
    return np.sqrt(np.rint(distances**2))  # OpenCV's last bit varies from run to run; the squares are whole
