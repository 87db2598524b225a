"""Representative word motions (thesis, 4.4.1): k-medoids under dynamic time warping, within duration groups."""

from itertools import pairwise

import numpy as np
import pandas as pd

from typelens.config.schema import Motion
from typelens.styles.medoids import k_medoids
from typelens.styles.tables import MOTIONS, WORD_MOTIONS

SHORT, LONG = 1.5, 3.0  # seconds
DIRECT = 0.6  # of the way that a word goes must bring it further, or it sways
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
        medoids, nearest = k_medoids(paths, settings.medoids, seed)
        length = "short " if longest <= SHORT else "long " if shortest >= LONG else ""
        first = group * settings.medoids
        words += zip(members["video"], members["track_id"], first + nearest, strict=True)
        for number, medoid in enumerate(medoids):
            path, count = paths[medoid], (nearest == number).sum()
            motions.append(
                (first + number, shortest, longest, length + describe(path), count, path.ravel().astype(np.float32))
            )
    return MOTIONS.of(motions), WORD_MOTIONS.of(words)


def describe(path: np.ndarray) -> str:
    """A word for what a trajectory mostly does."""
    centres, corners = path[:, :2] @ [1, 1j], (path[:, 2:] - path[:, :2]) @ [1, 1j]
    travel, reach = centres[-1], np.ptp(path[:, :2], axis=0).max()
    if abs(travel) > max(MOVED, DIRECT * np.abs(np.diff(centres)).sum()):
        if abs(travel.real) > abs(travel.imag):
            return "slide right" if travel.real > 0 else "slide left"
        return "fall" if travel.imag > 0 else "rise"
    if np.ptp(np.angle(corners * corners[0].conj())) > TURNED:
        return "turn"
    if reach > MOVED:
        return "sway"
    first, last = np.abs(corners[[0, -1]])
    return "grow" if last > RESIZED * first else "shrink" if first > RESIZED * last else "stay"


def kind_of(name: str) -> str:
    """A motion's name without its length."""
    return name.removeprefix("short ").removeprefix("long ")
