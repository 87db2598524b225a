"""Whether two modalities are linked. Windows of one video overlap and are alike, so the unit is the whole video."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import rel_entr
from scipy.stats import rankdata

SLOTS = 24  # every video is stretched to this many windows, so that all weigh the same and any two can be paired
SLOTS_AT_ONCE = 2_000_000
RESAMPLES = 2000
PRIOR = 0.5  # videos added to each cell of a 2×2 table (Jeffreys), or 5 of 5 would look certain


@dataclass(frozen=True)
class Shuffled:
    """The result of a permutation test. Arrays are (row group, column group)."""

    p: float  # that the matrix as a whole is chance
    strengths: np.ndarray
    cell_p: np.ndarray  # corrected for the number of cells


@dataclass(frozen=True)
class Effect:
    share: float  # of the time in a column's group that is in the row's
    otherwise: float  # the same, of the other time
    low: float  # the 95% interval of their difference
    high: float


def timelines(windows: pd.DataFrame, modality: str) -> np.ndarray:
    """(video, slot): the type at each stage of each video."""
    stages = (np.arange(SLOTS) + 0.5) / SLOTS
    videos = windows.groupby("video")[modality]
    return np.array([own.to_numpy(int)[(stages * len(own)).astype(int)] for _, own in videos])


def shuffle_videos(
    timed: tuple[np.ndarray, np.ndarray], groups: tuple[np.ndarray, np.ndarray], times: int, rng: np.random.Generator
) -> Shuffled:
    """Pairs each video's rows with another video's columns, and compares the real pairing with those.

    A cell must beat the strongest cell of the shuffled matrices (Westfall and Young's correction). The matrix is
    judged by both its strongest cell and the sum of all, since a link may be spread over many thin ones.
    """
    (rows, columns), (height, width) = timed, (side.shape[1] for side in groups)
    orders = np.tile(np.arange(len(rows)), (times + 1, 1))
    orders[1:] = rng.permuted(orders[1:], axis=1)
    peaks, sums, real = [], [], np.empty(0)
    step = max(1, SLOTS_AT_ONCE // max(rows.size, 8 * height * width))
    for batch in np.split(orders, range(step, len(orders), step)):
        cells = (np.arange(len(batch))[:, None, None] * height + rows) * width + columns[batch]
        counts = np.bincount(cells.ravel(), minlength=len(batch) * height * width).reshape(-1, height, width)
        strengths = _strengths(counts, *groups).round(6)  # ties must stay ties
        real = real if real.size else strengths[0]
        peaks += strengths.max((1, 2)).tolist()
        sums += strengths.sum((1, 2)).round(3).tolist()
    ranks = rankdata(np.negative([peaks, sums]), "max", axis=1).min(0)
    beaten = np.searchsorted(np.sort(peaks), real)
    return Shuffled(float(np.mean(ranks <= ranks[0])), real, 1 - beaten / len(peaks))


def _strengths(counts: np.ndarray, row_groups: np.ndarray, column_groups: np.ndarray) -> np.ndarray:
    """The G statistic of each cell against all the rest, counted in videos; 0 for a cell under its expectation."""
    total = counts[0].sum()
    both = row_groups @ counts @ column_groups.T
    row, column = (row_groups @ counts[0].sum(1))[:, None], column_groups @ counts[0].sum(0)
    fit = (
        rel_entr(both, row * column / total)
        + rel_entr(row - both, row * (total - column) / total)
        + rel_entr(column - both, (total - row) * column / total)
        + rel_entr(total - row - column + both, (total - row) * (total - column) / total)
    )
    return 2 * fit * (both * total > row * column) / SLOTS


def effect_of(in_row: np.ndarray, in_column: np.ndarray, rng: np.random.Generator) -> Effect:
    """From (video, slot) masks. The interval is a Bayesian bootstrap: each resample gives whole videos new weights."""
    tables = np.array([[(row & column).mean(1) for row in (in_row, ~in_row)] for column in (in_column, ~in_column)])
    share, otherwise = tables[:, 0].sum(1) / tables.sum((1, 2))
    resampled = tables @ rng.exponential(size=(len(in_row), RESAMPLES)) + rng.gamma(PRIOR, size=(2, 2, RESAMPLES))
    low, high = np.quantile(np.subtract(*resampled[:, 0] / resampled.sum(1)), (0.025, 0.975))
    return Effect(share, otherwise, min(low, share - otherwise), max(high, share - otherwise))
