"""Which runs may continue which, and at what cost."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from rapidfuzz.distance import Levenshtein

from typelens.boxes import boxes_of, height_of, width_of
from typelens.config.schema import Tracking

# Distances are in word heights, from where a word was expected.
IN_PLACE = 0.25
REACH = 0.8
REACH_A_SECOND = 12.0  # more, for each second since the word was seen
FLIGHT = 90.0  # likewise, for a word that is in one place for a moment only
DRIFT_DOUBT = 0.25  # share of an expected step that counts as a miss, since speeds come from two frames
MOMENT = 0.15  # seconds
SLIP_SECONDS = 0.09  # a word may vanish for this long with all its line, and be the same word
MAX_STRETCH, MAX_GROWTH = np.log(1.6), np.log(2.5)  # of proportions and height, between runs that do not read alike
LINE_SECONDS = 0.3  # before and after a link, at which the words on screen are compared
MIN_STAYING = 0.5  # share of those words that stay, unless the line has changed


@dataclass(frozen=True)
class Runs:
    rows: list[np.ndarray]
    keys: list[str]
    in_lyrics: np.ndarray  # whether each reads like some lyric word


@dataclass(frozen=True)
class _Ends:
    """The first or the last frame of each run."""

    samples: np.ndarray
    times: np.ndarray
    centres: np.ndarray
    velocities: np.ndarray
    heights: np.ndarray
    aspects: np.ndarray


def possible_links(
    candidates: pd.DataFrame, runs: Runs, samples: pd.DataFrame, settings: Tracking
) -> Iterator[tuple[float, int, int]]:
    """Each as its cost, the earlier run and the later one."""
    sample_of = np.searchsorted(samples["frame"], candidates["frame"])
    starts, ends = (_ends(candidates, sample_of, rows) for rows in (runs.rows, [rows[::-1] for rows in runs.rows]))
    times = samples["time"].to_numpy()
    gone = np.append(times[1:], np.inf)[ends.samples]
    brief, screen = gone - starts.times < MOMENT, _Screen(runs, starts, ends, times)
    scenic = ~brief & ~runs.in_lyrics
    order = np.argsort(starts.samples, kind="stable")
    latest = np.maximum(np.searchsorted(times, ends.times + settings.max_gap, "right"), ends.samples + 2)
    for before, (low, high) in enumerate(np.searchsorted(starts.samples[order], [ends.samples + 1, latest]).T):
        later = order[low:high]
        elapsed, step = starts.times[later] - ends.times[before], starts.centres[later] - ends.centres[before]
        # A word may keep moving, stop dead or start off, so the nearest of the three counts.
        drifts = [0, ends.velocities[before] * elapsed, starts.velocities[later] * elapsed]
        sizes = np.maximum(starts.heights[later], ends.heights[before])
        distances = np.min([abs(step - drift) + DRIFT_DOUBT * abs(drift) for drift in drifts], axis=0) / sizes
        in_flight = (brief[before] | brief[later]) & (elapsed < MOMENT)
        near = distances <= REACH + np.where(in_flight, FLIGHT, REACH_A_SECOND) * np.minimum(elapsed, 0.25)
        near &= screen.never_blank(ends.samples[before], starts.samples[later]) | (elapsed <= SLIP_SECONDS)
        for after, away, flying in zip(
            *(values[near].tolist() for values in (later, distances, in_flight)), strict=True
        ):
            skipped = starts.samples[after] - ends.samples[before] - 1
            stretch = abs(math.log(starts.aspects[after] / ends.aspects[before]))
            growth = abs(math.log(starts.heights[after] / ends.heights[before]))
            in_place = away <= IN_PLACE and growth + stretch <= 2 * IN_PLACE
            edit = Levenshtein.normalized_distance(runs.keys[before], runs.keys[after]) if runs.keys[before] else 1.0
            if edit > settings.max_edit:
                passing = (
                    flying and stretch < MAX_STRETCH and growth < MAX_GROWTH and not (scenic[before] or scenic[after])
                )
                allowed = skipped <= 1 and (in_place or passing)
            else:
                allowed = in_place or flying or edit == 0 or away <= REACH
                # The next line may well have the same word a little to one side.
                if allowed and not in_place and not (brief[before] and brief[after]):
                    allowed = not screen.line_changes(ends.samples[before], starts.samples[after], runs.keys[before])
            if allowed:
                yield 0.5 * (away + growth + (edit > 0)) + edit + 0.4 * skipped**0.5 + stretch, before, after


class _Screen:
    """The lyric words that show in each sample."""

    def __init__(self, runs: Runs, starts: _Ends, ends: _Ends, times: np.ndarray) -> None:
        self._times = times
        self._words: list[set[str]] = [set() for _ in times]
        for run in np.flatnonzero(runs.in_lyrics):
            for words in self._words[starts.samples[run] : ends.samples[run] + 1]:
                words.add(runs.keys[run])
        self._blanks = np.cumsum([not words for words in self._words])

    def never_blank(self, first: int, lasts: np.ndarray) -> np.ndarray:
        """When no word is left, the line is over. The same word in the same place after that is another word."""
        return self._blanks[lasts - 1] == self._blanks[first]

    def line_changes(self, first: int, last: int, word: str) -> bool:
        """Whether most of the words beside this one leave between the two samples."""
        start, stop = np.searchsorted(
            self._times, [self._times[first] - LINE_SECONDS, self._times[last] + LINE_SECONDS]
        )
        others = (self._words[start] & self._words[first]) - {word}
        return len(others & self._words[min(stop, len(self._times) - 1)]) < MIN_STAYING * len(others)


def _ends(candidates: pd.DataFrame, sample_of: np.ndarray, runs: list[np.ndarray]) -> _Ends:
    """Of each run's first listed row."""
    rows, inner = np.array([(rows[0], rows[min(1, len(rows) - 1)]) for rows in runs]).T
    boxes, times = boxes_of(candidates), candidates["time"].to_numpy()
    centres, heights = boxes.mean(1) @ [1, 1j], height_of(boxes[rows])
    velocities = (centres[inner] - centres[rows]) / np.where(inner == rows, 1, times[inner] - times[rows])
    return _Ends(sample_of[rows], times[rows], centres[rows], velocities, heights, width_of(boxes[rows]) / heights)
