"""Interpolation (thesis, A.3): a box in every frame of a track, from the frames where the word was read."""

import itertools

import numpy as np
import pandas as pd
from scipy.interpolate import PchipInterpolator

from typelens.tracking.boxes import boxes_of
from typelens.tracking.tables import CORNERS, TRACKS


def interpolate_tracks(sightings: pd.DataFrame, frames: pd.DataFrame) -> pd.DataFrame:
    times, samples = frames["time"].to_numpy(), frames.loc[frames["sampled"], "frame"].to_numpy()
    tracks = [_fill(track, times, samples) for _, track in sightings.groupby("track_id")]
    return pd.concat(tracks or [TRACKS.of()]).sort_values(["frame", "word_index"], ignore_index=True)


def _fill(track: pd.DataFrame, times: np.ndarray, samples: np.ndarray) -> pd.DataFrame:
    seen = track["frame"].to_numpy()
    frames = _span(seen[0], seen[-1], samples, len(times))
    values = np.column_stack([_same_way_up(boxes_of(track)).reshape(-1, 8), track["score"]])
    if len(seen) > 1:
        # Cubic pieces that never overshoot, so a word that stops dead does not seem to bounce.
        values = PchipInterpolator(times[seen], values)(times[np.clip(frames, seen[0], seen[-1])])
    values = np.broadcast_to(values, (len(frames), 9)).astype(np.float32)
    columns = {"frame": frames, "time": times[frames]}
    columns |= {name: track[name].iloc[0] for name in ("word_index", "word", "track_id")}
    columns |= dict(zip(CORNERS, values[:, :8].T.round(1), strict=True))
    source = np.where(np.isin(frames, seen), "detected", "interpolated")
    return pd.DataFrame(columns | {"source": source, "score": values[:, 8].round(3)})


def _span(first: int, last: int, samples: np.ndarray, count: int) -> np.ndarray:
    """The word came and went between samples: halfway to the next one is the best guess."""
    before, after = np.searchsorted(samples, first) - 1, np.searchsorted(samples, last) + 1
    start = (samples[before] + first) // 2 + 1 if before >= 0 else 0
    stop = (last + samples[after] + 1) // 2 if after < len(samples) else count
    return np.arange(start, stop)


def _same_way_up(boxes: np.ndarray) -> np.ndarray:
    """Words such as "NO" also read when turned. Corners follow their neighbours in time, and the majority's top."""
    turns = [0]
    for before, box in itertools.pairwise(boxes):
        previous = np.roll(before - before.mean(0), turns[-1], axis=0)
        turns.append(int(np.argmax([(np.roll(box, turn, axis=0) * previous).sum() for turn in range(4)])))
    usual = np.bincount(turns).argmax()
    return np.stack([np.roll(box, turn - usual, axis=0) for box, turn in zip(boxes, turns, strict=True)])
