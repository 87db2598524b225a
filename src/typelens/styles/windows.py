"""The time windows that style vectors describe (thesis, 4.5.1)."""

import numpy as np
import pandas as pd

from typelens.config.schema import Windows
from typelens.styles.tables import WINDOWS

SLACK = 0.1  # seconds by which a video may fall short of its last window


def make_windows(videos: pd.DataFrame, trajectories: pd.DataFrame, settings: Windows) -> pd.DataFrame:
    """A word belongs to the windows that hold the middle of its track. A short video is one short window."""
    rows: list[tuple[object, ...]] = []
    by_video = dict(list(trajectories.groupby("video")))
    for video in videos[videos["status"] == "ok"].itertuples():
        words = by_video[video.video]
        middles = (words["start"] + words["end"]) / 2
        for start in np.arange(0, max(video.duration - settings.length, 0) + min(SLACK, settings.hop), settings.hop):
            end = min(start + settings.length, video.duration)
            inside = words.loc[(middles >= start) & (middles < end), "track_id"].tolist()
            status = "ok" if len(inside) >= settings.min_words else "few_words"
            rows.append((len(rows), video.video, start, end, inside, status))
    return WINDOWS.of(rows)
