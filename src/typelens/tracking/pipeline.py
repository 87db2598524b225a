"""All the tracking stages in one call, for use outside the workflow."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from typelens.config.schema import Config
from typelens.errors import InputError
from typelens.folders import corrections_beside, lyrics_beside
from typelens.tracking.candidates import word_candidates
from typelens.tracking.corrections import Correction, correct, read_corrections
from typelens.tracking.coverage import summarise
from typelens.tracking.detection import Scan, detect_words, make_scanner
from typelens.tracking.following import follow_words
from typelens.tracking.interpolation import interpolate_tracks
from typelens.tracking.lyrics import Lyrics, read_lyrics
from typelens.tracking.matching import match_lyrics


@dataclass(frozen=True)
class Tracked:
    tracks: pd.DataFrame
    summary: dict[str, Any]  # how much of the lyrics the tracks cover
    matches: pd.DataFrame
    frames: pd.DataFrame


def track_videos(
    videos: Sequence[Path], lyrics: Path | None = None, config: Config | None = None, workers: int = 1
) -> Iterator[Tracked | InputError]:
    """For each video in turn, its tracks or why it has none. One whose lyrics cannot be read is not scanned."""
    config = config or Config()
    scanner = make_scanner(config.frames, config.detection, config.weights)
    texts = [_texts(video, lyrics) for video in videos]
    wanted = [video for video, text in zip(videos, texts, strict=True) if not isinstance(text, InputError)]
    scans = detect_words(wanted, scanner, workers)
    for text in texts:
        if isinstance(text, InputError):
            yield text
        else:
            scan = next(scans)
            yield scan if isinstance(scan, InputError) else _tracked(scan, *text, config)
    next(scans, None)


def _texts(video: Path, lyrics: Path | None) -> tuple[Lyrics, list[Correction]] | InputError:
    try:
        return read_lyrics(lyrics or lyrics_beside(video)), read_corrections(corrections_beside(video))
    except InputError as error:
        return error


def _tracked(scan: Scan, lyrics: Lyrics, corrections: list[Correction], config: Config) -> Tracked | InputError:
    candidates = word_candidates(lyrics.words, scan.detections, scan.readings)
    matches = match_lyrics(lyrics, candidates, scan.frames, config.matching)
    try:
        sightings = correct(follow_words(matches, candidates, scan.frames, config.tracking), matches, corrections)
    except InputError as error:
        return error
    tracks = interpolate_tracks(sightings, scan.frames)
    return Tracked(tracks, summarise(scan.notes, matches, tracks), matches, scan.frames)
