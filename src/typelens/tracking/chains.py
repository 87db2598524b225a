"""A chain of candidates, as one showing of some word, and how two chains stand to each other on screen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from typelens.boxes import boxes_of, height_of, shares_of, width_of
from typelens.tracking.spelling import edit_distances, key

# How strongly two chains look like consecutive words of the lyrics.
NEXT_IN_LINE, NEXT_LINE, TOGETHER, SOON_AFTER = 1.0, 0.55, 0.3, 0.15
CLEAR = 0.65  # the detector's score from which a word is plainly there
MAX_SPACE = 1.5  # word heights
SOON_SECONDS = 1.0


@dataclass(frozen=True)
class Chain:
    rows: np.ndarray
    times: np.ndarray
    boxes: np.ndarray
    score: float  # the recogniser's, on average over what it read
    clarity: float  # the detector's score on average, as a share of CLEAR and at most 1
    spelling_edits: np.ndarray  # from each spelling: halfway between its best reading and its average one
    spelled: np.ndarray  # each lyric word's spelling

    @property
    def edits(self) -> np.ndarray:
        """From each lyric word."""
        return self.spelling_edits[self.spelled]

    def edit(self, word: int) -> float:
        return float(self.spelling_edits[self.spelled[word]])

    @property
    def start(self) -> float:
        return self.times[0]

    @property
    def end(self) -> float:
        return self.times[-1]

    def outside(self, start: float, end: float) -> "Chain | None":
        """The longer of its parts before and after this time."""
        kept = max(self.times < start, self.times > end, key=np.sum)
        return (
            replace(self, rows=self.rows[kept], times=self.times[kept], boxes=self.boxes[kept]) if kept.any() else None
        )

    def box_at(self, time: float) -> np.ndarray:
        return self.boxes[min(int(self.times.searchsorted(time)), len(self.times) - 1)]


class ChainMaker:
    def __init__(self, words: Sequence[str], candidates: pd.DataFrame) -> None:
        self.spelled, spellings = pd.factorize(pd.Series([key(word) for word in words]))
        self._read, readings = pd.factorize(candidates["text"])
        self._edits = edit_distances(list(spellings), [key(text) for text in readings])
        self._times, self._scores = candidates["time"].to_numpy(), candidates["score"].to_numpy()
        self._boxes, self._presences = boxes_of(candidates), candidates["presence"].to_numpy()

    def nearest_edits(self) -> np.ndarray:
        """From each candidate to any lyric word."""
        return self._edits.min(0)[self._read]

    def __call__(self, rows: np.ndarray) -> Chain:
        kinds, kind_of = np.unique(self._read[rows], return_inverse=True)
        weights, edits = np.bincount(kind_of, self._scores[rows] ** 2 + 0.01), self._edits[:, kinds]
        pooled = (edits.min(1) + edits @ weights / weights.sum()) / 2
        scores, clarity = self._scores[rows], min(float(self._presences[rows].mean()) / CLEAR, 1)
        score = float(scores.sum() / max(np.count_nonzero(scores), 1))
        return Chain(
            rows, self._times[rows], self._boxes[rows], score, clarity, pooled.astype(np.float32), self.spelled
        )


def shared_time(one: Chain, other: Chain) -> float | None:
    """The middle of the time that both are on screen, when they have mostly come to rest."""
    start, end = max(one.start, other.start), min(one.end, other.end)
    return (start + end) / 2 if start <= end else None


def follows(one: Chain, other: Chain) -> float:
    """From 0 to 1: how much `other` looks like the word after `one`."""
    if (time := shared_time(one, other)) is None:
        return SOON_AFTER * (0 < other.start - one.end < SOON_SECONDS)
    # Neighbouring words show for about the same time; scenery and watermarks outlast them.
    longer = max(one.end - one.start, other.end - other.start)
    shorter = min(one.end - one.start, other.end - other.start)
    return _layout(one.box_at(time), other.box_at(time)) * min(1, (2 * shorter + SOON_SECONDS) / max(longer, 1e-3)) ** 2


def _layout(box: np.ndarray, next_box: np.ndarray) -> float:
    left, top, _, bottom = shares_of(box, next_box)
    size = max(height_of(box), height_of(next_box))
    level = min(bottom, 1) - max(top, 0) > 0.4 * min(bottom - top, 1)
    if level and left > 0.3 and -0.6 < (left - 1) * width_of(box) / size < MAX_SPACE:
        return NEXT_IN_LINE
    return (
        NEXT_LINE if not level and top > 0 and (top - 1) * height_of(box) < MAX_SPACE * size and left < 1 else TOGETHER
    )


def comes_before(one: Chain, other: Chain, together_seconds: float) -> bool:
    """By when they appear, and as they are read if that is at about one time."""
    if abs(one.start - other.start) > together_seconds or (time := shared_time(one, other)) is None:
        return one.start < other.start
    box, other_box = one.box_at(time) @ [1, 1j], other.box_at(time) @ [1, 1j]
    offset = (other_box.mean() - box.mean()) / np.exp(1j * np.angle(box[1] - box[0] + other_box[1] - other_box[0]))
    # A line may bend or sway, so words that are further apart may be further out of level.
    level = abs(offset.imag) < 0.3 * (abs(box[3] - box[0]) + abs(other_box[3] - other_box[0])) + 0.04 * abs(offset.real)
    return bool((offset.real if level else offset.imag) > 0)
