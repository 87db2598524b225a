"""Interpolation (thesis, A.3): a steady box in every frame of a track, from the frames where the word was seen."""

import numpy as np
import pandas as pd
from scipy.interpolate import PchipInterpolator

from typelens.boxes import CORNERS, boxes_of
from typelens.tracking.steadying import steadied, well_shaped
from typelens.tracking.tables import TRACKS


def interpolate_tracks(sightings: pd.DataFrame, frames: pd.DataFrame) -> pd.DataFrame:
    if sightings.empty:
        return TRACKS.of()
    times, samples = frames["time"].to_numpy(), frames.loc[frames["sampled"], "frame"].to_numpy()
    seen_at, boxes, scores = sightings["frame"].to_numpy(), boxes_of(sightings), sightings["score"].to_numpy()
    filled = []
    for rows in sightings.groupby("track_id").indices.values():
        rows = rows[well_shaped(boxes[rows])]
        seen = seen_at[rows]
        shown = _span(seen[0], seen[-1], samples, len(times))
        values = np.column_stack([steadied(times[seen], boxes[rows]).reshape(-1, 8), scores[rows]])
        if len(seen) > 1:
            # Cubic pieces that never overshoot, so a word that stops dead does not seem to bounce.
            values = PchipInterpolator(times[seen], values)(times[np.clip(shown, seen[0], seen[-1])])
        filled.append(
            (np.full(len(shown), rows[0]), shown, np.isin(shown, seen), np.broadcast_to(values, (len(shown), 9)))
        )
    firsts, shown, detected, values = map(np.concatenate, zip(*filled, strict=True))
    tracks = sightings[["word_index", "word", "track_id"]].iloc[firsts].assign(frame=shown, time=times[shown])
    tracks = tracks.assign(source=np.where(detected, "detected", "interpolated"), score=values[:, 8].round(3))
    tracks[CORNERS] = values[:, :8].round(1)
    return TRACKS.typed(tracks.sort_values(["frame", "word_index"]))


def _span(first: int, last: int, samples: np.ndarray, count: int) -> np.ndarray:
    """The word came and went between samples: halfway to the next one is the best guess."""
    before, after = np.searchsorted(samples, first) - 1, np.searchsorted(samples, last) + 1
    start = (samples[before] + first) // 2 + 1 if before >= 0 else 0
    stop = (last + samples[after] + 1) // 2 if after < len(samples) else count
    return np.arange(start, stop)
