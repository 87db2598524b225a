"""Reads runs: once if the recogniser is sure, and otherwise also turned and in other frames."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from typelens.boxes import cut_out, grown, height_of, shares_of, width_of
from typelens.media.jpeg import as_jpeg
from typelens.ocr.protocols import CROP_HEIGHT, Reading, Recogniser
from typelens.tracking.ink import fit_words
from typelens.tracking.runs import BRIEF, Run, View
from typelens.tracking.spelling import WORD, key

SURE = 0.9  # a reading this likely ends the search
LEGIBLE = 0.7  # a less likely one is of a blur or of scenery, whose ink is not worth fitting
MARGIN = 0.15  # around a tight box, in word heights
MAX_SNAP = 0.2  # word heights by which ink may move a tight box's edge
EDGE = 0.5  # margins: a character whose middle is no further inside a box than this is not its own
MAX_ASPECT = 40  # a longer box is a rule, not a line of lyrics
STEEP = np.radians(50)  # a box that leans more may as well be upside down
SQUARE = 1.5  # proportions under which a box may also lie on its side
LIKELY = 0.55  # the detector's score from which a run that is not brief gets more than one try
PICTURE_HEIGHT = 64  # pixels, of the picture kept of a word
PICTURE_MARGIN = 0.1  # word heights


@dataclass(frozen=True)
class Read:
    text: str
    turns: int  # the quarter turns that make the run's boxes upright
    letters: np.ndarray  # for each character: left, top, right and bottom, as shares of the upright box
    score: float
    crop: bytes


def read_runs(runs: Sequence[Run], recognisers: Sequence[Recogniser], tight: bool) -> list[list[Read]]:
    reads: list[list[Read]] = [[] for _ in runs]
    plans = [_plan(run) for run in runs]
    while tries := [(number, *attempt) for number, plan in enumerate(plans) if plan for attempt in plan.pop(0)]:
        tries.sort(key=lambda attempt: attempt[1].shot.time)
        places = [view.shot.closer(np.roll(view.box, turns, axis=0), CROP_HEIGHT) for _, view, turns in tries]
        loose = [grown(box, MARGIN * tight) for _, box in places]
        crops = [cut_out(picture, box, CROP_HEIGHT) for (picture, _), box in zip(places, loose, strict=True)]
        for recogniser in recognisers:
            for (number, _, turns), (picture, box), line, reading in zip(
                tries, places, loose, recogniser.read(crops), strict=True
            ):
                reading = _inside(reading, *shares_of(line, box)[::2])
                if key(reading.text):
                    score = float(reading.scores[[c != " " for c in reading.text]].mean())
                    letters = _letters(picture, box, line, reading, tight)
                    reads[number].append(Read(reading.text, turns, letters.ravel(), score, _jpeg(picture, box)))
                    if score >= SURE:
                        plans[number] = []
    return reads


def _inside(reading: Reading, left: float, right: float) -> Reading:
    """Without the words at its ends that lie outside these shares of the crop: the neighbours that its margin shows."""
    words = [word.span() for word in WORD.finditer(reading.text)]
    own = [
        (a, b)
        for a, b in words
        if reading.places[b - 1] > left + EDGE * left and reading.places[a] < right - EDGE * left
    ]
    kept = slice(own[0][0], own[-1][1]) if own else slice(None)
    return Reading(reading.text[kept], reading.places[kept], reading.scores[kept])


def _plan(run: Run) -> list[list[tuple[View, int]]]:
    """Rounds of views and quarter turns to try."""
    best, *others = run.views
    across, aspect = best.box[1] - best.box[0], width_of(best.box) / height_of(best.box)
    if not 1 / MAX_ASPECT < aspect < MAX_ASPECT or not run.to_read:
        return []
    turns = [0, 2] if abs(np.arctan2(across[1], across[0])) > STEEP else [0]
    turns += [1, 3] if aspect < 1 / SQUARE and height_of(best.box) > 2 * CROP_HEIGHT / 3 else []
    rounds = [[(best, turn) for turn in turns]]
    if run.seconds >= BRIEF and max(run.scores) >= LIKELY:
        rounds += [[(view, turn) for turn in turns] for view in others]
        rounds.append([(best, turn) for turn in ((1, 2, 3) if aspect < SQUARE else (2,)) if turn not in turns])
    return rounds


def _letters(picture: np.ndarray, box: np.ndarray, line: np.ndarray, reading: Reading, tight: bool) -> np.ndarray:
    """Each word that the recogniser sees is fitted to its ink, and shared out among its characters."""
    words = [word.span() for word in WORD.finditer(reading.text)]
    spans = [(reading.places[start], reading.places[stop - 1]) for start, stop in words]
    whole = np.array([0.0, 0, 1, 1])
    extents = whole[None]
    if not tight or len(words) > 1 or reading.scores.mean() >= LEGIBLE:
        extents = np.array([shares_of(box, fitted) for fitted in fit_words(picture, line, spans)])
    if tight:
        # Ink is the more exact where the two about agree. Where they do not, scenery was taken for ink.
        found = np.append(extents[:, :2].min(0), extents[:, 2:].max(0))
        astray = abs(found - whole) * np.tile([width_of(box) / height_of(box), 1], 2) > MAX_SNAP
        extents = np.where(astray & (extents == found), whole, extents)
    start, _, stop, _ = shares_of(box, line)
    middles, letters = start + reading.places * (stop - start), np.full((len(reading.text), 4), np.nan, np.float32)
    for (first, end), (left, top, right, bottom) in zip(words, extents, strict=True):
        fences = np.concatenate([[left], (middles[first : end - 1] + middles[first + 1 : end]) / 2, [right]]).clip(
            left, right
        )
        letters[first:end] = np.column_stack(np.broadcast_arrays(fences[:-1], top, fences[1:], bottom))
    return letters


def _jpeg(picture: np.ndarray, box: np.ndarray) -> bytes:
    return as_jpeg(cut_out(picture, grown(box, PICTURE_MARGIN), PICTURE_HEIGHT))
