"""Moments of real videos that show a type or a finding."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from typelens.media.stills import film_strips
from typelens.progress import progress
from typelens.styles.motions import kind_of
from typelens.tracking.tables import SIGHTINGS
from typelens.trends.cooccurrence import label_windows
from typelens.trends.tables import EXAMPLES, MODALITY_PAIRS

OF_A_TYPE, OF_A_FINDING = 2, 3
MAX_FINDINGS = 20  # that get pictures
MAX_CELLS = 100  # of a matrix, likewise: the fullest
STAGES = np.linspace(0.05, 0.9, 4)  # of a word's time on screen
CANDIDATES = 6  # words of a window
MAX_SECONDS = 5.0


def typical_windows(members: Iterable[int], videos: pd.Series) -> list[int]:
    """The first few of a type's windows, each from another video. `videos` is indexed by window."""
    return videos[list(members)].drop_duplicates().index[:OF_A_TYPE].tolist()


def choose_moments(
    windows: pd.DataFrame, types: Mapping[str, pd.DataFrame], findings: pd.DataFrame, words: pd.DataFrame
) -> pd.DataFrame:
    """In each window that is shown: of the words with its commonest motion, the few nearest to its middle.

    `words` are the trajectories, with the `name` of their motion if they have one.
    """
    labelled, windows = label_windows(types, windows), windows.set_index("window")
    shown = {w for table in types.values() for own in table["windows"] for w in typical_windows(own, windows["video"])}
    shown |= {window for own in findings["windows"].head(MAX_FINDINGS) for window in own[:OF_A_FINDING]}
    for pair in MODALITY_PAIRS:  # one for each cell of the matrices; if it can be, one that is cut anyway
        cells = labelled.iloc[np.argsort(~labelled["window"].isin(shown), kind="stable")].groupby(list(pair))["window"]
        shown |= set(cells.first()[cells.size().nlargest(MAX_CELLS).index])
    words, rows = words.set_index(["video", "track_id"]).sort_index(), []
    for window in windows.loc[sorted(shown)].itertuples():
        own = words.loc[window.video].loc[window.track_ids]
        kinds = own["name"].dropna().map(kind_of)
        own = own.loc[kinds.index[kinds == kinds.mode()[0]]] if len(kinds) else own
        nearest = (own["start"] - (window.start + window.end) / 2).abs().nsmallest(CANDIDATES).index
        rows += [(window.Index, window.video, *word) for word in own.loc[nearest, ["start", "end"]].itertuples()]
    return pd.DataFrame(rows, columns=["window", "video", "track_id", "start", "end"])


def picture_moments(moments: pd.DataFrame, files: dict[str, Path], sightings: dict[str, Path]) -> pd.DataFrame:
    """Of each window's longest word, which shows most of its font."""
    rows = []
    for video, candidates in progress(moments.groupby("video"), "cutting examples"):
        words = SIGHTINGS.read(sightings[video]).groupby("track_id")[["word", "crop"]].first()
        letters = candidates["track_id"].map(words["word"].str.len())
        own = candidates.loc[letters.groupby(candidates["window"]).idxmax()]
        times = [m.start + STAGES * min(m.end - m.start, MAX_SECONDS) for m in own.itertuples()]
        for moment, strip in zip(own.itertuples(), film_strips(files[video], times), strict=True):
            rows.append((moment.window, video, moment.start, strip, words.at[moment.track_id, "crop"]))
    return EXAMPLES.of(rows)
