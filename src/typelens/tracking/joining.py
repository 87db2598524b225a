"""Joins the boxes that a detector made of one word, as with wide spacing or letters that move apart."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce

import numpy as np

from typelens.boxes import height_of, part, shares_of, width_of
from typelens.tracking.lexicon import MAX_FRAGMENTS, Lexicon
from typelens.tracking.spelling import LIKE, key

MAX_GAP = 1.0  # between two fragments, in their heights
WHOLE_WORD = 4  # letters from which an exact lyric word is not taken for a fragment


@dataclass(frozen=True, slots=True)
class Piece:
    """A word, or what was taken for one, over consecutive samples."""

    rows: np.ndarray  # of the detections
    frames: np.ndarray
    boxes: np.ndarray
    detector: int
    text: str
    score: float
    crop: bytes | None

    def only(self, kept: np.ndarray) -> "Piece":
        return Piece(
            self.rows[kept], self.frames[kept], self.boxes[kept], self.detector, self.text, self.score, self.crop
        )


def join_fragments(pieces: list[Piece], lexicon: Lexicon) -> list[Piece]:
    """Pieces side by side become one, for as long as they all show, if together they spell a lyric word better."""
    keys = [key(piece.text) for piece in pieces]
    wrong = [lexicon.distance(spelling) * len(spelling) for spelling in keys]  # letters
    fragments = [n for n, spelling in enumerate(keys) if spelling and (len(spelling) < WHOLE_WORD or wrong[n])]
    successors = _successors(pieces, fragments)

    def paths(path: list[int], first: int, last: int) -> Iterator[tuple[float, list[int]]]:
        spelling = "".join(keys[number] for number in path)
        if len(path) > 1 and (distance := lexicon.distance(spelling)) <= LIKE and not lexicon.is_phrase(spelling):
            yield sum(wrong[number] for number in path) - distance * len(spelling) + 0.25 * (distance == 0), path
        if len(path) < MAX_FRAGMENTS and lexicon.may_begin(spelling):
            for number in successors[path[-1]]:
                start, end = max(first, pieces[number].frames[0]), min(last, pieces[number].frames[-1])
                if start <= end and number not in path:
                    yield from paths([*path, number], start, end)

    offers = [offer for number in fragments for offer in paths([number], *pieces[number].frames[[0, -1]])]
    free, joined = [np.ones(len(piece.frames), bool) for piece in pieces], []
    for saving, path in sorted(offers, reverse=True):
        frames = reduce(np.intersect1d, (pieces[number].frames[free[number]] for number in path))
        if saving > 0.2 and len(frames):
            shared = {number: np.isin(pieces[number].frames, frames) for number in path}
            joined.append(_joined([pieces[number].only(kept) for number, kept in shared.items()]))
            for number, kept in shared.items():
                free[number] &= ~kept
    return joined + [left for piece, kept in zip(pieces, free, strict=True) for left in _stretches(piece, kept)]


def _successors(pieces: list[Piece], fragments: list[int]) -> dict[int, list[int]]:
    """The fragments that are next in line to each, at some time."""
    successors: dict[int, list[int]] = {number: [] for number in fragments}
    live: list[int] = []
    for number in sorted(fragments, key=lambda number: pieces[number].frames[0]):
        piece = pieces[number]
        live = [other for other in live if pieces[other].frames[-1] >= piece.frames[0]]
        for other in live:
            box, other_box = piece.boxes[0], pieces[other].boxes[pieces[other].frames.searchsorted(piece.frames[0])]
            if pieces[other].detector == piece.detector:
                if _touches(box, other_box):
                    successors[number].append(other)
                elif _touches(other_box, box):
                    successors[other].append(number)
        live.append(number)
    return successors


def _touches(box: np.ndarray, after: np.ndarray) -> bool:
    if np.hypot(*(after[0] - box[1])) > 2 * np.hypot(*(box[3] - box[0])):
        return False
    left, top, right, bottom = shares_of(box, after)
    level = min(bottom, 1) - max(top, 0) > 0.3 * min(bottom - top, 1) and 0.4 < bottom - top < 2.5
    return bool(level and left > 0.2 and right > 1 and (left - 1) * width_of(box) < MAX_GAP * height_of(box))


def _joined(parts: list[Piece]) -> Piece:
    """The box lies as the longest part's does."""
    longest = max(parts, key=lambda piece: float(width_of(piece.boxes[0])))
    corners = np.concatenate([piece.boxes for piece in parts], axis=1)
    boxes = np.array([part(box, *shares_of(box, points)) for box, points in zip(longest.boxes, corners, strict=True)])
    text, score = "".join(piece.text for piece in parts), float(np.mean([piece.score for piece in parts]))
    return Piece(longest.rows, longest.frames, boxes, longest.detector, text, score, longest.crop)


def _stretches(piece: Piece, kept: np.ndarray) -> list[Piece]:
    if kept.all():
        return [piece]
    places = np.flatnonzero(kept)
    return [
        piece.only(stretch) for stretch in np.split(places, np.flatnonzero(np.diff(places) > 1) + 1) if len(stretch)
    ]
