"""All the tracking stages in one call, for use outside the workflow."""

from pathlib import Path
from typing import Any

import pandas as pd

from typelens.config.schema import Config
from typelens.folders import lyrics_beside
from typelens.tracking.coverage import summarise
from typelens.tracking.detection import detect_words
from typelens.tracking.following import follow_words
from typelens.tracking.frames import index_frames
from typelens.tracking.interpolation import interpolate_tracks
from typelens.tracking.lyrics import read_lyrics
from typelens.tracking.matching import match_lyrics


def track_video(
    video: Path, lyrics: Path | None = None, config: Config | None = None, threads: int = 1
) -> tuple[pd.DataFrame, dict[str, Any]]:
    """The word tracks, and a summary of how much of the lyrics they cover."""
    config = config or Config()
    words = read_lyrics(lyrics or lyrics_beside(video))
    frames, notes = index_frames(video, config.frames)
    detections = detect_words(video, frames, config.detection, threads)
    matches = match_lyrics(words, detections, frames, config.matching)
    tracks = interpolate_tracks(follow_words(matches, detections, frames, config.tracking), frames)
    return tracks, summarise(notes, {}, matches, tracks)
