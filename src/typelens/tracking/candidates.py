"""Turns the scan into word candidates with the lyrics' help: each run's best reading, cut into its words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from typelens.boxes import CORNERS, area_of, boxes_of, height_of, overlap, part, width_of
from typelens.media.jpeg import as_jpeg, decoded
from typelens.tracking.joining import Piece, join_fragments
from typelens.tracking.lexicon import Lexicon
from typelens.tracking.recognition import PICTURE_MARGIN
from typelens.tracking.spelling import key
from typelens.tracking.tables import CANDIDATES

TURN_COST = 0.9  # in letters, for a half turn: "NO" and "mom" read either way up, and are mostly upright
MAX_LETTER_WIDTH = 2.0  # word heights; a wider box holds more than was read
DUPLICATE_OVERLAP = 0.5
WHOLE = (0.0, 0.0, 1.0, 1.0)


def word_candidates(words: Sequence[str], detections: pd.DataFrame, readings: pd.DataFrame) -> pd.DataFrame:
    """A row for each word in each sampled frame. One without text could not be read, as with a word in flight."""
    lexicon = Lexicon(words)
    pieces = join_fragments(_pieces(detections, readings, lexicon), lexicon)
    return _as_rows(pieces, detections) if pieces else CANDIDATES.of()


def _pieces(detections: pd.DataFrame, readings: pd.DataFrame, lexicon: Lexicon) -> list[Piece]:
    boxes = boxes_of(detections)
    options = defaultdict(list)
    for reading in readings.itertuples():
        options[reading.run].append(reading)
    pieces, frames, detectors = [], detections["frame"].to_numpy(), detections["detector"].to_numpy()
    for run, rows in detections.groupby("run").indices.items():
        reading = max(options[run], key=partial(_merit, lexicon, boxes[rows[0]]), default=None)
        upright = np.roll(boxes[rows], reading.turns if reading else 0, axis=1)
        for text, shares, crop in _words(reading, lexicon) if reading else [("", WHOLE, None)]:
            own = part(upright, *shares)
            fits = reading and width_of(own[0]) <= MAX_LETTER_WIDTH * len(text) * height_of(upright[0])
            text, score = (text, reading.score) if reading and fits else ("", 0.0)
            pieces.append(Piece(rows, frames[rows], own, detectors[rows[0]], text, score, crop))
    return pieces


def _as_rows(pieces: list[Piece], detections: pd.DataFrame) -> pd.DataFrame:
    """A piece's crop is kept in its middle row."""
    lengths = np.array([len(piece.rows) for piece in pieces])
    found = detections.iloc[np.concatenate([piece.rows for piece in pieces])].reset_index(drop=True)
    runs, crops = np.repeat(range(len(pieces)), lengths), np.full(len(found), None)
    crops[lengths.cumsum() - (lengths + 1) // 2] = [piece.crop for piece in pieces]
    texts, scores = np.array([piece.text for piece in pieces], object), np.array([piece.score for piece in pieces])
    found = found.assign(run=runs, text=texts[runs], score=scores[runs], crop=crops)
    found[CORNERS] = np.concatenate([piece.boxes for piece in pieces], dtype=np.float32).reshape(-1, 8)
    return CANDIDATES.typed(_without_duplicates(found).sort_values(["frame", "run"]))


def _merit(lexicon: Lexicon, box: np.ndarray, reading: Any) -> float:
    """About the number of letters that fit the lyrics, less those that do not."""
    letters = len(key(reading.text))
    fitting = max(letters - 1.5 * lexicon.parse(reading.text).cost, 0.1 * letters)
    start, end = np.roll(box, reading.turns, axis=0)[:2]
    return fitting * reading.score - TURN_COST * (1 - (end - start)[0] / np.hypot(*(end - start))) / 2


def _words(reading: Any, lexicon: Lexicon) -> Iterator[tuple[str, Sequence[float], bytes]]:
    letters = reading.letters.reshape(-1, 4)
    spans = lexicon.parse(reading.text).spans
    for start, stop in spans:
        shares = (*np.nanmin(letters[start:stop, :2], axis=0), *np.nanmax(letters[start:stop, 2:], axis=0))
        if shares[2] > shares[0] and shares[3] > shares[1]:
            yield reading.text[start:stop], shares, reading.crop if len(spans) == 1 else _cut(reading.crop, shares)


def _cut(crop: bytes, shares: Sequence[float]) -> bytes:
    picture = decoded(crop)
    size, margin = np.array(picture.shape[1::-1]), len(picture) * PICTURE_MARGIN / (1 + 2 * PICTURE_MARGIN)
    ends = margin + np.reshape(shares, (2, 2)) * (size - 2 * margin) + [[-margin], [margin]]
    (left, top), (right, bottom) = ends.clip([[0], [1]], [size - 1, size]).round().astype(int)
    return as_jpeg(picture[top : max(bottom, top + 1), left : max(right, left + 1)])


def _without_duplicates(found: pd.DataFrame) -> pd.DataFrame:
    """The thesis's rule: of two detectors' boxes that overlap by over half and read the same, one goes."""
    if found["detector"].nunique() == 1:
        return found
    boxes, detectors, kept = boxes_of(found), found["detector"].to_numpy(), np.ones(len(found), bool)
    for rows in found.groupby(["frame", found["text"].map(key)]).indices.values():
        own, areas = boxes[rows], area_of(boxes[rows])
        same = overlap(own, own) > DUPLICATE_OVERLAP * np.minimum(areas[:, None], areas)
        kept[rows] = ~(same & (detectors[rows, None] > detectors[rows])).any(1)
    return found[kept]
