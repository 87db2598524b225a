"""Word timings for editors and players: SRT, word-timed LRC, and JSON keyframes."""

import json
from collections.abc import Callable

import numpy as np
import pandas as pd

from typelens.boxes import boxes_of, height_of, width_of
from typelens.tracking.lyrics import joined

TOLERANCE = 0.04  # word heights by which straight motion between keyframes may miss a corner
# Neither format has escapes, so what players take for markup becomes its full-width twin.
AS_TEXT = str.maketrans("<>{}[]\\", "＜＞｛｝［］＼")


def as_srt(tracks: pd.DataFrame, matches: pd.DataFrame, frames: pd.DataFrame) -> str:
    """A cue for each track, for as long as it shows."""

    def stamp(seconds: float) -> str:
        whole, milliseconds = divmod(round(1000 * seconds), 1000)
        return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02},{milliseconds:03}"

    cues = enumerate(_spans(tracks, frames).itertuples(), 1)
    return "".join(
        f"{n}\n{stamp(cue.start)} --> {stamp(cue.end)}\n{cue.word.translate(AS_TEXT)}\n\n" for n, cue in cues
    )


def as_lrc(tracks: pd.DataFrame, matches: pd.DataFrame, frames: pd.DataFrame) -> str:
    """Each lyric line that shows, with a stamp before each word that was found and one where the line leaves."""

    def stamp(seconds: float) -> str:
        minutes, hundredths = divmod(round(100 * seconds), 6000)
        return f"{minutes:02}:{hundredths / 100:05.2f}"

    first = _spans(tracks, frames).drop_duplicates("word_index")[["word_index", "start", "end"]]
    words = matches[["word_index", "word", "line"]].merge(first, how="left")
    lines, previous = [], 0.0
    for _, line in words.groupby("line"):
        if line["start"].notna().any():
            starts = line["start"].cummax().clip(lower=previous)  # stamps out of order would reorder the lyrics
            texts = line["word"].str.translate(AS_TEXT).tolist()
            stamped = joined(texts, ["" if np.isnan(start) else f"<{stamp(start)}>" for start in starts])
            previous = starts.min()
            lines.append(f"[{stamp(previous)}]{stamped} <{stamp(max(line['end'].max(), starts.max()))}>\n")
    return "".join(lines)


def as_keyframes(tracks: pd.DataFrame, matches: pd.DataFrame, frames: pd.DataFrame) -> str:
    """Each track's middle, size and angle, at just the frames between which it moves evenly."""
    rows_of, listed = tracks.groupby("track_id").indices, []
    for span in _spans(tracks, frames).itertuples():
        track = tracks.iloc[rows_of[span.track_id]]
        boxes, times = boxes_of(track), track["time"].to_numpy()
        columns = {"frame": track["frame"].to_numpy(), "time": times.round(3)}
        columns |= dict(zip("xy", boxes.mean(1).T.round(1), strict=True))
        columns |= {"width": width_of(boxes).round(1), "height": height_of(boxes).round(1)}
        columns["angle"] = np.degrees(np.unwrap(np.angle((boxes[:, 1] - boxes[:, 0]) @ [1, 1j]))).round(1)
        keyframes = [{name: values[row].item() for name, values in columns.items()} for row in key_rows(times, boxes)]
        named = {"track_id": span.track_id, "word_index": span.word_index, "word": span.word}
        listed.append(named | {"start": round(span.start, 3), "end": round(span.end, 3), "keyframes": keyframes})
    return json.dumps({"version": 1, "tracks": listed}, ensure_ascii=False, indent=1) + "\n"


TIMINGS: dict[str, Callable[[pd.DataFrame, pd.DataFrame, pd.DataFrame], str]] = {
    ".srt": as_srt,
    ".lrc": as_lrc,
    ".json": as_keyframes,
}


def key_rows(times: np.ndarray, boxes: np.ndarray) -> list[int]:
    """Douglas-Peucker in time: keep the row that even motion misses most, until none is missed by much."""
    kept, pending = {0, len(times) - 1}, [(0, len(times) - 1)]
    while pending:
        first, last = pending.pop()
        if last - first > 1:
            shares = (times[first:last] - times[first]) / (times[last] - times[first])
            even = boxes[first] + shares[:, None, None] * (boxes[last] - boxes[first])
            misses = np.linalg.norm(even - boxes[first:last], axis=2).max(1) / height_of(boxes[first:last])
            if misses.max() > TOLERANCE:
                kept.add(worst := first + int(misses.argmax()))
                pending += [(first, worst), (worst, last)]
    return sorted(kept)


def _spans(tracks: pd.DataFrame, frames: pd.DataFrame) -> pd.DataFrame:
    """A track ends when the frame after its last begins."""
    spans = tracks.groupby(["track_id", "word_index", "word"], as_index=False).agg(
        start=("time", "min"), last=("frame", "max")
    )
    times = frames["time"].to_numpy()
    ends = np.append(times[1:], 2 * times[-1:] - times[-2:][:1])
    return spans.assign(end=ends[spans["last"]]).sort_values(["start", "word_index"])
