"""Representative word motions (thesis, 4.4.1): k-medoids under dynamic time warping, within duration groups."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pandas as pd
from dtaidistance import dtw_ndim
from kmedoids import fasterpam

from typelens.config.schema import Motion
from typelens.styles.tables import MOTIONS, WORD_MOTIONS

MAX_SAMPLE = 1500  # trajectories that medoids are chosen among, since all their distances are needed
MOVED = 0.03  # frame heights
RESIZED = 1.3  # ratio of word heights
TURNED = 0.2  # radians


def find_motions(trajectories: pd.DataFrame, settings: Motion, seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The motions, and each word's. A thin group leaves some of its motion numbers unused."""
    motions = []
    words: list[tuple[str, int, int]] = []
    durations = (trajectories["end"] - trajectories["start"]).round(6)
    for group, (shortest, longest) in enumerate(pairwise(settings.durations)):
        members = trajectories[(durations >= shortest) & (durations < longest)]
        if members.empty:
            continue
        paths = [np.reshape(path, (-1, 4)).astype(np.float64) for path in members["path"]]
        medoids = k_medoids(paths, settings.medoids, seed)
        nearest = np.array([[dtw_ndim.distance_fast(path, paths[m]) for m in medoids] for path in paths]).argmin(1)
        first = group * settings.medoids
        words += zip(members["video"], members["track_id"], first + nearest, strict=True)
        for number, medoid in enumerate(medoids):
            path, count = paths[medoid], (nearest == number).sum()
            motions.append((first + number, shortest, longest, describe(path), count, path.ravel().astype(np.float32)))
    return MOTIONS.of(motions), WORD_MOTIONS.of(words)


def k_medoids(paths: Sequence[np.ndarray], k: int, seed: int) -> list[int]:
    """The places of at most k unlike medoids."""
    distinct = list({path.tobytes(): place for place, path in enumerate(paths)}.values())
    if len(distinct) <= k:
        return sorted(distinct)
    sample = np.sort(np.random.default_rng(seed).permutation(len(paths))[:MAX_SAMPLE])
    distances = dtw_ndim.distance_matrix_fast([paths[place] for place in sample], parallel=False)
    return sorted(sample[fasterpam(distances, k, init="build", n_cpu=1).medoids].tolist())


def describe(path: np.ndarray) -> str:
    """A word for what a trajectory mostly does."""
    across, down = path[-1, :2]
    corners = (path[:, 2:] - path[:, :2]) @ [1, 1j]
    change = corners[-1] / corners[0] if corners[0] else 1
    if np.hypot(across, down) > MOVED:
        if abs(across) > abs(down):
            return "slide right" if across > 0 else "slide left"
        return "fall" if down > 0 else "rise"
    if np.ptp(path[:, :2], axis=0).max() > MOVED:
        return "sway"
    if not 1 / RESIZED < abs(change) < RESIZED:
        return "grow" if abs(change) > 1 else "shrink"
    return "turn" if abs(np.angle(change)) > TURNED else "stay"
