"""Lyric-frame matching by dynamic time warping (thesis, A.2)."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.ndimage import minimum_filter1d

from typelens.config.schema import Matching
from typelens.errors import InputError
from typelens.tracking.spelling import edit_distances, key
from typelens.tracking.tables import MATCHES

MAX_CELLS = 500_000_000  # lyric words × sampled frames: 2 GB of accumulated distances


def match_lyrics(
    words: Sequence[str], detections: pd.DataFrame, frames: pd.DataFrame, settings: Matching
) -> pd.DataFrame:
    """For each lyric word, the sampled frame that best shows it, in lyric order."""
    samples = frames[frames["sampled"]]
    if samples.empty:
        return MATCHES.of()
    if len(words) * len(samples) > MAX_CELLS:
        raise InputError(
            f"its words × sampled frames are over the limit of {MAX_CELLS:,}: cut it into songs", "too_large"
        )
    spelled, spellings = pd.factorize(pd.Series([key(word) for word in words]))
    distances = _frame_distances(list(spellings), detections, samples["frame"].to_numpy())
    per_second = (len(samples) - 1) / max(samples["time"].iloc[-1], 1e-3)
    path = warp([distances[row] for row in spelled], max(1, round(settings.max_skip * per_second)))
    when = samples.iloc[path]
    return MATCHES.of(zip(range(len(words)), words, when["frame"], when["time"], distances[spelled, path], strict=True))


def warp(distances: Sequence[np.ndarray], max_skip: int) -> list[int]:
    """The path t(k) that minimises g(k, t) = D(k, t) + min g(k − 1, t′) over t − Δ ≤ t′ ≤ t.

    A sliding minimum makes this O(TK), whatever Δ is.
    """
    totals = [distances[0]]
    for row in distances[1:]:
        totals.append(row + minimum_filter1d(totals[-1], max_skip + 1, origin=max_skip // 2, mode="nearest"))
    path = [int(totals[-1].argmin())]
    for total in totals[-2::-1]:
        path.append(path[-1] - int(total[max(0, path[-1] - max_skip) : path[-1] + 1][::-1].argmin()))
    return path[::-1]


def _frame_distances(keys: list[str], detections: pd.DataFrame, samples: np.ndarray) -> np.ndarray:
    """D(word, frame): the edit distance to the frame's most similar reading."""
    distances = np.ones((len(keys), len(samples)), np.float32)
    read, readings = pd.factorize(detections["text"].map(key))
    edits = edit_distances(keys, list(readings))
    for frame, rows in detections.groupby("frame").indices.items():
        distances[:, np.searchsorted(samples, frame)] = edits[:, read[rows]].min(1)
    return distances
