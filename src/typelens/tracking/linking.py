"""Links the detections of neighbouring frames into chains, by place and spelling alone."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from typelens.config.schema import Tracking
from typelens.tracking.boxes import boxes_of, height_of
from typelens.tracking.spelling import edit_distances, key

REACH = 0.8  # how far a word may be from where it was expected, in word heights
REACH_A_SECOND = 12.0  # and how much further for each second since it was seen
FORBIDDEN = 1e6


@dataclass(frozen=True)
class _Detections:
    times: np.ndarray
    centres: np.ndarray
    heights: np.ndarray
    keys: np.ndarray


def link(detections: pd.DataFrame, sample_frames: np.ndarray, settings: Tracking) -> list[list[int]]:
    """Chains of row numbers, in time order. Every row is in one chain."""
    boxes = boxes_of(detections)
    found = _Detections(
        detections["time"].to_numpy(), boxes.mean(1), height_of(boxes), detections["text"].map(key).to_numpy()
    )
    in_frame = detections.groupby("frame").indices
    chains: list[list[int]] = []
    live: list[list[int]] = []
    for frame in sample_frames:
        rows = in_frame.get(frame, np.empty(0, int))
        continued = _pair_up(_costs(live, rows, found, settings.max_edit)) if live and len(rows) else []
        for chain, place in continued:
            live[chain].append(rows[place])
        # When no word goes on, the line is over. The same word in the same place after that is another word.
        live = [c for c in live if found.times[rows[0]] - found.times[c[-1]] <= settings.max_gap] if continued else []
        started = [[row] for row in np.delete(rows, [place for _, place in continued])]
        chains += started
        live += started
    return chains


def _pair_up(costs: np.ndarray) -> list[tuple[int, int]]:
    """The cheapest one-to-one pairs of rows and columns, leaving out those that are FORBIDDEN."""
    return [pair for pair in zip(*linear_sum_assignment(costs), strict=True) if costs[pair] < FORBIDDEN]


def _costs(live: list[list[int]], rows: np.ndarray, found: _Detections, max_edit: float) -> np.ndarray:
    last = np.array([chain[-1] for chain in live])
    before = np.array([chain[-min(2, len(chain))] for chain in live])
    elapsed = (found.times[rows[0]] - found.times[last])[:, None]
    last_step = np.maximum(found.times[last] - found.times[before], 1e-3)[:, None]
    velocity = (found.centres[last] - found.centres[before]) / last_step
    # A word may keep moving or stop dead, so the nearer of the two counts.
    expected = np.stack([found.centres[last], found.centres[last] + velocity * elapsed])
    size = np.maximum(found.heights[last, None], found.heights[rows])
    away = np.linalg.norm(expected[:, :, None] - found.centres[rows], axis=-1).min(0) / size
    edits = np.minimum(
        *(edit_distances(found.keys[seen].tolist(), found.keys[rows].tolist()) for seen in (last, before))
    )
    reach = REACH + REACH_A_SECOND * np.minimum(elapsed, 0.25) * (edits == 0)
    return np.where((edits <= max_edit) & (away <= reach), away + 2 * edits + elapsed, FORBIDDEN)
