"""Rotated boxes, as four corners (4, 2) clockwise from the text's own top left."""

from typing import TYPE_CHECKING

import cv2
import numpy as np

if TYPE_CHECKING:  # the workers that scan videos start sooner without it
    import pandas as pd

CORNERS = [f"{axis}{number}" for number in range(1, 5) for axis in "xy"]


def boxes_of(rows: "pd.DataFrame") -> np.ndarray:
    return rows[CORNERS].to_numpy(np.float64).reshape(-1, 4, 2)


def width_of(boxes: np.ndarray) -> np.ndarray:
    return np.linalg.norm(boxes[..., 1, :] - boxes[..., 0, :], axis=-1)


def height_of(boxes: np.ndarray) -> np.ndarray:
    return np.linalg.norm(boxes[..., 3, :] - boxes[..., 0, :], axis=-1)


def part(box: np.ndarray, left: float, top: float, right: float, bottom: float) -> np.ndarray:
    """The part of a box, or of each box, between these shares of its width and height, which may lie outside 0 to 1."""
    shares = np.array([[left, top], [right, top], [right, bottom], [left, bottom]])
    return box[..., :1, :] + shares @ (box[..., [1, 3], :] - box[..., :1, :])


def as_points(corners: np.ndarray) -> np.ndarray:
    """Complex numbers x + iy as pairs (x, y)."""
    return np.stack([corners.real, corners.imag], axis=-1)


def grown(boxes: np.ndarray, margin: float) -> np.ndarray:
    """With a margin all round, given in box heights."""
    across, down = boxes[..., 1:2, :] - boxes[..., :1, :], boxes[..., 3:, :] - boxes[..., :1, :]
    across = across * (height_of(boxes) / width_of(boxes))[..., None, None]
    return boxes + margin * (across * [[-1], [1], [1], [-1]] + down * [[-1], [-1], [1], [1]])


def clipped(box: np.ndarray, size: tuple[int, ...]) -> np.ndarray | None:
    """The least part of a box that holds all it has within a frame of this width and height; None if nothing."""
    if (box >= 0).all() and (box <= size).all():
        return box
    frame = np.multiply([[0, 0], [1, 0], [1, 1], [0, 1]], size, dtype=np.float32)
    area, inside = cv2.intersectConvexConvex(box.astype(np.float32), frame)
    if area < 1:
        return None
    return part(box, *shares_of(box, inside.reshape(-1, 2)))


def shares_of(box: np.ndarray, points: np.ndarray) -> np.ndarray:
    """The left, top, right and bottom of the least `part` of a box that holds these points."""
    shares = (points - box[0]) @ np.linalg.inv(np.stack([box[1] - box[0], box[3] - box[0]]))
    return np.concatenate([shares.min(0), shares.max(0)])


def around(points: np.ndarray) -> np.ndarray:
    """The least box around these points, at least a pixel each way, with its most level edge on top."""
    middle, sides, angle = cv2.minAreaRect(points.astype(np.float32))
    corners = cv2.boxPoints((middle, np.maximum(sides, 1), angle)).astype(np.float64)
    top_edges = np.roll(corners, -1, axis=0) - corners
    return np.roll(corners, -np.argmax(top_edges[:, 0] / np.linalg.norm(top_edges, axis=1)), axis=0)


def area_of(boxes: np.ndarray) -> np.ndarray:
    return width_of(boxes) * height_of(boxes)


def overlap(boxes: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The area that each box shares with each other one."""
    near = ((boxes.min(1)[:, None] < others.max(1)) & (boxes.max(1)[:, None] > others.min(1))).all(-1)
    areas, boxes, others = np.zeros(near.shape), boxes.astype(np.float32), others.astype(np.float32)
    for one, other in zip(*np.nonzero(near), strict=True):
        areas[one, other] = cv2.intersectConvexConvex(boxes[one], others[other])[0]
    return areas


def iou(boxes: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Intersection over union, of each box with each other one."""
    shared = overlap(boxes, others)
    return shared / np.maximum(area_of(boxes)[:, None] + area_of(others) - shared, 1e-6)


def placement(box: np.ndarray, width: int, height: int) -> np.ndarray:
    """The affine matrix that lays an upright picture of this size on a box, or on each, between pixel centres."""
    origin = box[..., 0, :]
    across, down = (box[..., 1, :] - origin) / width, (box[..., 3, :] - origin) / height
    return np.stack([across, down, origin + (across + down - 1) / 2], axis=-1)


def cut_out(picture: np.ndarray, box: np.ndarray, height: int) -> np.ndarray:
    """The box's content, upright and at this height."""
    width = max(1, round(height * float(width_of(box) / height_of(box))))
    # Warping only samples, so a large box is cut larger and then averaged down.
    factor = int(np.clip(round(float(height_of(box)) / height), 1, 4))
    flags, size = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, (width * factor, height * factor)
    cut = cv2.warpAffine(picture, placement(box, *size), size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(cut, (width, height), interpolation=cv2.INTER_AREA)
