"""Lyric-frame matching by dynamic time warping (thesis, A.2)."""

import math
from collections.abc import Callable
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy.ndimage import minimum_filter1d

from typelens.boxes import CORNERS
from typelens.config.schema import Matching
from typelens.tracking.lyrics import Lyrics
from typelens.tracking.spelling import edit_distances, key
from typelens.tracking.tables import MATCHES


def match_lyrics(lyrics: Lyrics, candidates: pd.DataFrame, frames: pd.DataFrame, settings: Matching) -> pd.DataFrame:
    """For each lyric word, the sampled frame that best shows it, in lyric order, with its most similar box there."""
    samples = frames[frames["sampled"]]
    if samples.empty:
        return MATCHES.of()
    words, legible = lyrics.words, candidates[candidates["text"] != ""]
    spelled, spellings = pd.factorize(pd.Series([key(word) for word in words]))
    read, readings = pd.factorize(legible["text"])
    edits = edit_distances(list(spellings), [key(text) for text in readings])
    bounds = np.searchsorted(legible["frame"], np.append(samples["frame"], len(frames)))
    # Most frames hold the same readings as the one before, so each such set is measured once.
    held, sets = pd.factorize(pd.Series([frozenset(read[a:b].tolist()) for a, b in pairwise(bounds)]))
    nearest = np.column_stack([edits[:, list(members)].min(1, initial=1) for members in sets])

    per_second = (len(samples) - 1) / max(samples["time"].iloc[-1], 1e-3)
    path = warp(lambda word: nearest[spelled[word], held], len(words), max(1, round(settings.max_skip * per_second)))
    corners, rows = legible[CORNERS].to_numpy(), []
    for index, (sample, (frame, time, *_)) in enumerate(zip(path, samples.iloc[path].itertuples(False), strict=True)):
        there = edits[spelled[index], read[bounds[sample] : bounds[sample + 1]]]
        box = corners[bounds[sample] + there.argmin()] if len(there) else [np.nan] * 8
        rows.append((index, words[index], lyrics.lines[index], frame, time, there.min(initial=1), *box))
    return MATCHES.of(rows)


def warp(distances: Callable[[int], np.ndarray], words: int, max_skip: int) -> list[int]:
    """The path t(k) that minimises g(k, t) = D(k, t) + min g(k − 1, t′) over t − Δ ≤ t′ ≤ t.

    A sliding minimum makes this O(TK), whatever Δ is. Only every √K-th row of g is kept, and the way back works the
    others out again, so a long video needs little memory.
    """

    def block(first: int, total: np.ndarray) -> list[np.ndarray]:
        """The rows of g from word `first` on, given the row before it."""
        totals = [total]
        for word in range(first, min(first + stride, words)):
            earlier = minimum_filter1d(totals[-1], max_skip + 1, origin=max_skip // 2, mode="nearest")
            totals.append(distances(word) + earlier)
        return totals[1:]

    stride = math.isqrt(words)
    kept = [np.zeros_like(distances(0))]
    for first in range(0, words, stride):
        kept.append(block(first, kept[-1])[-1])
    path: list[int] = []
    for first in reversed(range(0, words, stride)):
        for total in reversed(block(first, kept[first // stride])):
            if path:
                path.append(path[-1] - int(total[max(0, path[-1] - max_skip) : path[-1] + 1][::-1].argmin()))
            else:
                path.append(int(total.argmin()))
    return path[::-1]
