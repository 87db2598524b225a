"""Small pictures of chosen moments of a video."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from typelens.media.jpeg import as_jpeg
from typelens.media.video import open_video

SIDE = 200  # pixels: the longer side of a frame


def film_strips(path: Path, moments: Iterable[np.ndarray]) -> Iterator[bytes]:
    """For each run of rising times, in seconds from the first frame: a JPEG of those frames side by side."""
    with open_video(path) as video:
        parts = video.parts()
    with open_video(path) as video:
        zero = next(video.frames())[0]
    for times in moments:
        part = next(part for part in parts if zero + times[0] < part.stop)
        pictures: list[np.ndarray] = []
        with open_video(path) as video:
            for time, frame in video.frames(replace(part, stop=np.inf)):
                if time + video.period > zero + times[len(pictures)]:
                    pictures.append(np.pad(video.picture(frame, SIDE), ((0, 0), (0, 2), (0, 0)), constant_values=255))
                if len(pictures) == len(times):
                    break
            strip = np.hstack(pictures) if pictures else np.full((1, 1), 255, np.uint8)
        yield as_jpeg(strip)
