"""The video with each tracked word's box, name and trail drawn on it."""

from collections import defaultdict, deque
from functools import lru_cache
from itertools import chain
from pathlib import Path

import cv2
import numpy as np
import pandas as pd

from typelens.boxes import boxes_of
from typelens.media.encoding import encoder
from typelens.media.video import open_video
from typelens.progress import progress

MAX_SIDE = 1280  # pixels
MAX_FPS = 60
TRAIL_SECONDS = 1.0
LABEL_HEIGHT = 1 / 64  # of the frame's longer side
# Okabe and Ito's colours, which colour-blind viewers can tell apart; as BGR.
COLOURS = ((0, 159, 230), (233, 180, 86), (115, 158, 0), (66, 228, 240), (0, 94, 213), (167, 121, 204))


def write_overlay(source: Path, tracks: pd.DataFrame, frames: pd.DataFrame, path: Path) -> None:
    """An MP4 with the source's sound, at an even rate: frames are repeated or left out to keep their times."""
    times, rows_in, boxes = frames["time"].to_numpy(), tracks.groupby("frame").indices, boxes_of(tracks)
    words = list(tracks[["track_id", "word_index", "word"]].itertuples(index=False, name=None))
    with open_video(source) as video:
        fps = min(1 / video.period, MAX_FPS)
        trails: dict[int, deque[np.ndarray]] = defaultdict(lambda: deque(maxlen=round(TRAIL_SECONDS * fps) + 1))
        first = next(decoded := video.frames())
        display = video.display_size(first[1])
        scale = min(1, MAX_SIDE / max(display))
        width, height = (max(2, round(side * scale / 2) * 2) for side in display)
        ends, written = np.append(times[1:], times[-1] + video.period), 0
        with encoder(path, (width, height), fps, source, first[0] - video.start) as write:
            for number, (_, frame) in zip(
                progress(range(len(ends)), f"drawing {path.name}"), chain([first], decoded), strict=False
            ):
                picture = cv2.resize(video.picture(frame, max(width, height)), (width, height))
                for row in rows_in.get(number, ()):
                    track, index, word = words[row]
                    box = boxes[row] * np.divide((width, height), display)
                    trails[track].append(box.mean(0))
                    _draw(picture, box, np.array(trails[track]), f"{index} {word}", COLOURS[track % len(COLOURS)])
                while written + 0.5 < ends[number] * fps:
                    write(picture)
                    written += 1


def _draw(picture: np.ndarray, box: np.ndarray, trail: np.ndarray, name: str, colour: tuple[int, int, int]) -> None:
    for points, closed in ((box, True), (trail, False)):
        outline = [(16 * points).astype(np.int32)]
        cv2.polylines(picture, outline, closed, (0, 0, 0), 4, cv2.LINE_AA, 4)
        cv2.polylines(picture, outline, closed, colour, 2, cv2.LINE_AA, 4)
    label = _label(name, colour, max(11, round(LABEL_HEIGHT * max(picture.shape))))[: len(picture), : picture.shape[1]]
    left, top = (box[0] - (0, len(label))).clip(0, np.subtract(picture.shape, label.shape)[1::-1]).astype(int)
    picture[top : top + len(label), left : left + label.shape[1]] = label


@lru_cache(256)
def _label(name: str, colour: tuple[int, int, int], height: int) -> np.ndarray:
    font, size = cv2.FontFace("sans"), round(0.8 * height)
    width = cv2.getTextSize((0, 0), name, (0, 0), font, size)[2]
    label = np.full((height, width + 6, 3), colour, np.uint8)
    cv2.putText(label, name, (3, round(0.78 * height)), (0, 0, 0), font, size)
    return label
