"""Word trajectories (thesis, 4.4.1), free of the video's resolution and frame rate."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from typelens.boxes import boxes_of, height_of, width_of

POINTS_A_SECOND = 8


def trace_words(
    video: str, tracks: pd.DataFrame, frame_height: int, word_height: float | None = None
) -> Iterator[tuple[str, int, float, float, np.ndarray]]:
    for track_id, track in tracks.groupby("track_id"):
        times = track["time"].to_numpy()
        end = times[-1] + (times[-1] - times[0]) / max(len(times) - 1, 1)  # the last frame lasts too
        path = trajectory(times, boxes_of(track) / frame_height)
        yield video, track_id, times[0], end, (resized(path, word_height) if word_height else path).ravel()


def trajectory(times: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """Points (x1, y1, x2, y2): the word's centre, and the upper right corner of a square of its height around it.

    The first centre is the origin.
    """
    centres = boxes.mean(1) - boxes[0].mean(0)
    across = (boxes[:, 1] - boxes[:, 0]) * (height_of(boxes) / np.maximum(width_of(boxes), 1e-9))[:, None]
    points = np.hstack([centres, centres + (across + boxes[:, 0] - boxes[:, 3]) / 2])
    grid = np.linspace(times[0], times[-1], 1 + max(1, round((times[-1] - times[0]) * POINTS_A_SECOND)))
    return np.column_stack([np.interp(grid, times, values) for values in points.T]).astype(np.float32)


def resized(path: np.ndarray, height: float) -> np.ndarray:
    """At this mean word height. Two sizes of a word that stays would otherwise differ more than staying and growing."""
    centres, corners = path[:, :2], path[:, 2:] - path[:, :2]
    own = 2**0.5 * np.hypot(*corners.T).mean()
    return np.hstack([centres, centres + corners * (height / max(own, 1e-9))])
