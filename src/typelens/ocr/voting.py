"""Fuses the votes of the default detector's cells into one box a word."""

import numpy as np

from typelens.boxes import area_of, as_points, height_of, overlap
from typelens.ocr.protocols import Found
from typelens.ocr.word_cells import DIRECTION, SCORE, SIDES, UNIT, cells

MAX_VOTES = 1500  # the best of a frame; bounds the time spent on a page of small print
ALIKE = 1.45  # the greatest ratio of heights between two votes for one word
ON_MIDLINE = 0.35  # word heights
TWIN_IOU = 0.4
PART = 0.7  # share of a box that lies in another
BEHIND = 1.8  # ratio of heights

# `edges` are where a cell puts the word's left, top, right and bottom, straight across from itself.
VOTE = np.dtype([("score", "f4"), ("direction", "c8"), ("edges", "c8", 4), ("distances", "f4", 4), ("height", "f4")])
Votes = np.ndarray


def votes_of(outputs: np.ndarray, size: tuple[int, ...], scale: float, min_score: float) -> Votes:
    """Of the cells that see a word in a picture of this width and height, in pixels `scale` times as many."""
    voters = np.flatnonzero(outputs[:, SCORE] > np.log(min_score / (1 - min_score)))
    points, strides = (scale * values[voters] for values in cells(*size))
    given, votes = outputs[voters], np.empty(len(voters), VOTE)
    sides = given[:, SIDES] * (UNIT * strides[:, None])
    votes["score"] = 1 / (1 + np.exp(-given[:, SCORE]))
    votes["direction"] = np.exp(1j * np.angle(given[:, DIRECTION] @ [1, 1j]))
    votes["edges"] = points[:, None] + sides * votes["direction"][:, None] * [-1, -1j, 1, 1j]
    votes["distances"], votes["height"] = abs(sides), sides[:, 1] + sides[:, 3]
    return votes[(votes["height"] > 1) & (sides[:, 0] + sides[:, 2] > 1)]


def fuse(votes: Votes) -> Found:
    """The best vote that is left gathers those for the same word. Each edge comes mostly from the cells near it."""
    votes = votes[np.argsort(-votes["score"], kind="stable")[:MAX_VOTES]]
    corners, scores = [], []
    while len(votes):
        seed = votes[0]
        turned = (votes["direction"] / seed["direction"]).real
        alike = np.flatnonzero((abs(turned) > 0.9) & (abs(np.log(votes["height"] / seed["height"])) < np.log(ALIKE)))
        peers = votes[alike]
        if (flipped := turned[alike] < 0).any():
            peers["direction"][flipped] *= -1
            for name in ("edges", "distances"):
                peers[name][flipped] = np.roll(peers[name][flipped], 2, axis=1)
        extents = _extents(peers["edges"], seed["direction"])
        own = _shares_word(extents, extents[0])
        own[0] = True
        trust = peers["score"][own] ** 2
        direction = np.exp(1j * np.angle(peers["direction"][own] @ trust))
        weights = trust[:, None] / (0.5 + peers["distances"][own] / seed["height"]) ** 2
        extents = _extents(peers["edges"], direction)
        x0, y0, x1, y1 = extent = (extents[own] * weights).sum(0) / weights.sum(0)
        if x1 - x0 > 1 and y1 - y0 > 1:
            corners.append(np.array([x0 + 1j * y0, x1 + 1j * y0, x1 + 1j * y1, x0 + 1j * y1], complex) * direction)
            scores.append(seed["score"])
        votes = np.delete(votes, alike[own | _shares_word(extents, extent)])
    return _distinct(Found(as_points(np.reshape(corners, (-1, 4))), np.array(scores)))


def _extents(edges: np.ndarray, direction: complex) -> np.ndarray:
    """Left, top, right and bottom, on axes that lie along the direction."""
    return (edges / (direction * np.array([1, 1j, 1, 1j], np.complex64))).real


def _shares_word(extents: np.ndarray, word: np.ndarray) -> np.ndarray:
    """On the word's midline, and with most of the shorter of the two lengths in common."""
    (x0, y0, x1, y1), (left, top, right, bottom) = extents.T, word.tolist()
    level = abs(y0 + y1 - (top + bottom)) < 2 * ON_MIDLINE * (bottom - top)
    return level & (np.minimum(x1, right) - np.maximum(x0, left) > 0.6 * np.minimum(x1 - x0, right - left))


def _distinct(found: Found) -> Found:
    """Without the boxes that are another view of a likelier one. A much taller box may be a word behind it."""
    areas, heights = area_of(found.boxes), height_of(found.boxes)
    shared = overlap(found.boxes, found.boxes)
    twins = shared > TWIN_IOU * (areas[:, None] + areas - shared)
    parts = (shared > PART * areas[:, None]) & (heights < BEHIND * heights[:, None])
    kept = np.ones(len(areas), bool)
    for number, repeats in enumerate(twins | parts):
        kept[number] = not (repeats & kept)[:number].any()
    return Found(found.boxes[kept], found.scores[kept])
