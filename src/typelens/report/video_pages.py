"""A page for each video: when each of its lyric words is on screen."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from typelens.clock import minutes_and_seconds
from typelens.tracking.tables import MATCHES, SIGHTINGS

MAX_WORDS = 80_000  # over all pages: 200 songs or so, in about 6 MB
TICKS = (0, 0.25, 0.5, 0.75, 1)


@dataclass(frozen=True)
class Line:
    words: list[tuple[str, bool]]  # each with whether it was found
    bars: list[tuple[float, float, int]]  # start and length, in per cent of the video; and the word's place in the line


@dataclass(frozen=True)
class VideoPage:
    name: str
    file: str
    address: str
    sentence: str
    ticks: list[str]
    lines: list[Line]


def word_timeline(matches: Path, sightings: Path) -> pd.DataFrame:
    """A row for each time that a lyric word is shown. One that was never found has no `start` and `end`."""
    seen = SIGHTINGS.read(sightings, ["word_index", "track_id", "time"]).groupby(["word_index", "track_id"])["time"]
    spans = seen.agg(start="min", end="max").round(3).reset_index("word_index")
    return MATCHES.read(matches, ["word_index", "line", "word"]).merge(spans, how="left")


def video_page(video: pd.Series, timeline: pd.DataFrame, address: str) -> VideoPage:
    sentence = (
        f"{video['found']:,} of {video['words']:,} lyric words were found, with {video['coverage']:.0%} of the "
        f"letters. {'' if video['status'] == 'ok' else 'It is left out of the trends.'}"
    )
    ticks = [minutes_and_seconds(share * video["duration"]) for share in TICKS]
    return VideoPage(video["video"], video["file"], address, sentence, ticks, list(_lines(timeline, video["duration"])))


def _lines(timeline: pd.DataFrame, duration: float) -> Iterator[Line]:
    line, number, last = Line([], []), None, None
    for index, own, word, start, end in timeline.itertuples(index=False):
        if own != number and line.words:
            yield line
            line = Line([], [])
        if index != last:
            line.words.append((word, pd.notna(start)))
        if pd.notna(start):
            bar = round(100 * start / duration, 1), round(100 * (end - start) / duration, 1), len(line.words) - 1
            line.bars.append(bar)
        number, last = own, index
    if line.words:
        yield line
