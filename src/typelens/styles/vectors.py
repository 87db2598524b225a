"""A window's three style vectors. A window that lacks a modality has no vector for it, never a zero one."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from typelens.config.schema import Motion
from typelens.styles.tables import FONT_CLASSES, MUSIC_TAGS, VECTORS


def motion_names(motions: pd.DataFrame, settings: Motion) -> list[str]:
    """A name for each bin of the motion histogram."""
    bins = range((len(settings.durations) - 1) * settings.medoids)
    return motions.set_index("motion")["name"].reindex(bins, fill_value="unused").tolist()


def motion_vectors(windows: pd.DataFrame, word_motions: pd.DataFrame, bins: int) -> pd.DataFrame:
    """The share of the window's words that make each representative motion."""
    motions = _words(windows).merge(word_motions).groupby("window")["motion"]
    return VECTORS.of((window, np.bincount(own, minlength=bins) / len(own)) for window, own in motions)


def font_vectors(windows: pd.DataFrame, word_fonts: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    fonts = pd.concat([table.assign(video=video) for video, table in word_fonts.items()])
    means = _words(windows).merge(fonts).groupby("window")[list(FONT_CLASSES)].mean()
    return VECTORS.of(zip(means.index, means.to_numpy(), strict=True))


def music_vectors(windows: pd.DataFrame, taggrams: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """The mean of the patches that sound, each weighted by its time within the window."""
    rows = []
    for video, own in windows[windows["status"] == "ok"].groupby("video", sort=False):
        patches = taggrams[video].dropna()
        starts, ends, tags = (patches[columns].to_numpy() for columns in ("start", "end", list(MUSIC_TAGS)))
        for window in own.itertuples():
            seconds = (np.minimum(ends, window.end) - np.maximum(starts, window.start)).clip(0)
            if seconds.any():
                rows.append((window.window, np.average(tags, 0, seconds)))
    return VECTORS.of(rows)


def _words(windows: pd.DataFrame) -> pd.DataFrame:
    kept = windows.loc[windows["status"] == "ok", ["window", "video", "track_ids"]]
    return kept.explode("track_ids").rename(columns={"track_ids": "track_id"}).astype({"track_id": np.int32})
