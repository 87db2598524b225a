"""From a picture of ink to a glyph's outline."""

import cv2
import numpy as np
from skimage.measure import find_contours

from typelens.complete.curves import CORNER_SIZE, count_corners, fit_contour

Outline = list[np.ndarray]  # contours, as rows of x, y and whether the point is on the curve; y points up
SMOOTHING = 0.6  # pixels
BLUNTED_CORNER = 10.0  # pixels
MIN_CORNERS = 2  # in the mean reference of a sharp design
SPECK = 4.0  # square pixels


def contours_of(ink: np.ndarray) -> list[np.ndarray]:
    """Where ink from 0 to 1 is a half, as complex points. Ink lies on the right, as TrueType has it."""
    soft = cv2.GaussianBlur(np.pad(ink.astype(np.float32), 3), (0, 0), SMOOTHING)
    found = find_contours(soft, min(0.5, 0.6 * soft.max()), positive_orientation="low")
    return [points for points in (rows[:-1, 1] - 1j * rows[:-1, 0] for rows in found) if abs(area_of(points)) >= SPECK]


def area_of(points: np.ndarray) -> float:
    """Positive round ink, negative round a hole."""
    return float((points * np.conj(np.roll(points, -1))).imag.sum() / 2)


def traced(ink: np.ndarray, corner: float = CORNER_SIZE) -> Outline:
    """A turn that is shorter than `corner` becomes a point."""
    return [fitted for points in contours_of(ink) if len(fitted := fit_contour(points, corner)) > 2]


def corner_size(references: list[np.ndarray]) -> float:
    """The network rounds every corner a little. They are made sharp again if the references' are."""
    corners = np.mean([sum(map(count_corners, contours_of(ink))) for ink in references])
    return BLUNTED_CORNER if corners >= MIN_CORNERS else CORNER_SIZE


def bounds_of(outline: Outline) -> tuple[np.ndarray, np.ndarray]:
    """The lower left and upper right corners of the curves themselves, not of their control points."""
    points = np.concatenate([flattened(contour) for contour in outline])
    return points.min(0), points.max(0)


def moved(outline: Outline, scale: np.ndarray, shift: np.ndarray) -> Outline:
    return [np.column_stack([contour[:, :2] * scale + shift, contour[:, 2]]) for contour in outline]


def flattened(contour: np.ndarray) -> np.ndarray:
    """Points along the contour, in order."""
    points, t = contour[:, :2], np.linspace(0, 1, 17)[:, None, None]
    curves = (1 - t) ** 2 * np.roll(points, 1, 0) + 2 * t * (1 - t) * points + t**2 * np.roll(points, -1, 0)
    return np.where(contour[:, 2:], points, curves).transpose(1, 0, 2).reshape(-1, 2)
