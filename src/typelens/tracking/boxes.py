"""Rotated boxes, as four corners (4, 2) clockwise from the text's own top left."""

import cv2
import numpy as np
import pandas as pd

from typelens.tracking.tables import CORNERS


def boxes_of(rows: pd.DataFrame) -> np.ndarray:
    return rows[CORNERS].to_numpy(np.float64).reshape(-1, 4, 2)


def width_of(boxes: np.ndarray) -> np.ndarray:
    return np.linalg.norm(boxes[..., 1, :] - boxes[..., 0, :], axis=-1)


def height_of(boxes: np.ndarray) -> np.ndarray:
    return np.linalg.norm(boxes[..., 3, :] - boxes[..., 0, :], axis=-1)


def part(box: np.ndarray, left: float, top: float, right: float, bottom: float) -> np.ndarray:
    """The part of a box between these shares of its width and height, which may lie outside 0 to 1."""
    shares = np.array([[left, top], [right, top], [right, bottom], [left, bottom]])
    return box[0] + shares @ np.stack([box[1] - box[0], box[3] - box[0]])


def grown(box: np.ndarray, margin: float) -> np.ndarray:
    """The box with a margin all round, given in box heights."""
    sideways = margin * float(height_of(box) / width_of(box))
    return part(box, -sideways, -margin, 1 + sideways, 1 + margin)


def placement(box: np.ndarray, width: int, height: int) -> np.ndarray:
    """The affine matrix that lays an upright picture of this size on the box, between pixel centres."""
    across, down = (box[1] - box[0]) / width, (box[3] - box[0]) / height
    return np.column_stack([across, down, box[0] + (across + down - 1) / 2])


def cut_out(picture: np.ndarray, box: np.ndarray, height: int) -> np.ndarray:
    """The box's content, upright and at this height."""
    width = max(1, round(height * float(width_of(box) / height_of(box))))
    # Warping only samples, so a large box is cut larger and then averaged down.
    factor = int(np.clip(round(float(height_of(box)) / height), 1, 4))
    flags, size = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, (width * factor, height * factor)
    cut = cv2.warpAffine(picture, placement(box, *size), size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(cut, (width, height), interpolation=cv2.INTER_AREA)
