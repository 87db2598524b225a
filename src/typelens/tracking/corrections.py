"""A researcher's corrections, from NAME.corrections.csv beside a video.

A row names its track by a word and a moment at which it shows, since track numbers change when a video is redone.
"""

import logging
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from typelens.errors import InputError
from typelens.textfiles import read_sheet
from typelens.tracking.spelling import key

ACTIONS = ("drop", "change")
LEEWAY_SECONDS = 0.25
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Correction:
    where: str  # for messages
    time: float
    word: str
    corner: tuple[float, float] | None  # x1, y1: tells like words apart
    drop: bool
    new_word: str
    new_word_index: int | None


def read_corrections(path: Path | None) -> list[Correction]:
    """Rows without an action are passed over, so the sheet may be a copy of the tracks with columns added."""
    if path is None:
        return []
    rows = read_sheet(path, lambda header: {"time", "word", "action"} <= header, "`time`, `word` and `action`")
    return [_correction(f"{path.name}, {row['word']!r} at {row['time']}", row) for row in rows if row["action"]]


def _correction(where: str, row: dict[str, str]) -> Correction:
    def number(column: str) -> float:
        try:
            if np.isfinite(value := float(row[column].replace(",", "."))):  # some spreadsheets write 12,5
                return value
        except ValueError:
            pass
        raise InputError(f"{where}: `{column}` must be a number, not '{row[column]}'", "bad_corrections")

    action, new_word = row["action"].casefold(), row.get("new_word", "")
    index = round(number("new_word_index")) if row.get("new_word_index") else None
    if action not in ACTIONS:
        raise InputError(f"{where}: `action` must be drop or change, not '{row['action']}'", "bad_corrections")
    if action == "change" and index is None and not new_word:
        raise InputError(f"{where}: change needs a `new_word` or a `new_word_index`", "bad_corrections")
    corner = (number("x1"), number("y1")) if row.get("x1") and row.get("y1") else None
    return Correction(where, number("time"), row["word"], corner, action == "drop", new_word, index)


def correct(sightings: pd.DataFrame, matches: pd.DataFrame, corrections: list[Correction]) -> pd.DataFrame:
    """Where a changed track meets one that its new word already had, the changed one stands."""
    dropped, changed = [], {}
    for correction in corrections:
        if (track := _track_meant(sightings, correction)) is None:
            log.warning("%s: no such track, so there is nothing to correct", correction.where)
        elif correction.drop:
            dropped.append(track)
        else:
            changed[track] = _word_meant(matches, correction)
    kept = sightings[~sightings["track_id"].isin(dropped)].copy()
    for track, word in changed.items():
        kept.loc[kept["track_id"] == track, ["word_index", "word"]] = word, matches["word"].iloc[word]
    for track, word in changed.items():
        own = kept["track_id"] == track
        first, last = kept.loc[own, "frame"].min(), kept.loc[own, "frame"].max()
        spans = kept[~own & (kept["word_index"] == word)].groupby("track_id")["frame"].agg(["min", "max"])
        kept = kept[~kept["track_id"].isin(spans.index[(spans["min"] <= last) & (spans["max"] >= first)])]
    return kept


def _track_meant(sightings: pd.DataFrame, correction: Correction) -> int | None:
    spellings = [word for word in sightings["word"].unique() if key(word) == key(correction.word)]
    named = sightings[sightings["word"].isin(spellings)]
    spans = named.groupby("track_id")["time"].agg(["min", "max"])
    apart = np.maximum(spans["min"] - correction.time, correction.time - spans["max"]).clip(lower=0)
    tracks = spans.index[(apart <= LEEWAY_SECONDS) & (apart == apart.min())]
    if len(tracks) < 2:
        return next(iter(tracks), None)
    if correction.corner is None:
        reason = f"{len(tracks)} tracks show that word then: add the `x1` and `y1` of the one meant"
        raise InputError(f"{correction.where}: {reason}", "bad_corrections")
    then = named.loc[(named["time"] - correction.time).abs().groupby(named["track_id"]).idxmin()[tracks]]
    return then["track_id"].iloc[np.linalg.norm(then[["x1", "y1"]].to_numpy() - correction.corner, axis=1).argmin()]


def _word_meant(matches: pd.DataFrame, correction: Correction) -> int:
    """Of several places in the lyrics with the new spelling, the one that is matched nearest in time."""
    options = matches
    if correction.new_word_index is not None:
        options = options[options["word_index"] == correction.new_word_index]
    if correction.new_word:
        options = options[options["word"].map(key) == key(correction.new_word)]
    if options.empty:
        raise InputError(f"{correction.where}: the lyrics have no such new word", "bad_corrections")
    return int(options.loc[(options["time"] - correction.time).abs().idxmin(), "word_index"])
