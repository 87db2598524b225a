"""The frame index: every frame's time, and which frames are worth reading."""

import math
from pathlib import Path

import cv2
import numpy as np
import pandas as pd

from typelens.artifacts import Notes
from typelens.config.schema import Frames
from typelens.errors import InputError
from typelens.media.video import open_video
from typelens.progress import progress
from typelens.tracking.tables import FRAMES

THUMBNAIL = 320  # pixels on the longer side: the smallest readable text still moves a pixel of this
STILL_LEVEL = 12  # of 255, in any one pixel: above the flicker of compression
MISSING_SECONDS = 1.0  # a video that ends this much before its header says is partial


def index_frames(path: Path, settings: Frames) -> tuple[pd.DataFrame, Notes]:
    """Frames are `sampled` at an even rate; a sample is `read` unless it looks like the last one read."""
    rows: list[tuple[int, float, bool, bool]] = []
    rate, last_slot, last_read = settings.reads_per_second, -1, None
    with open_video(path) as video:
        expected = round(video.stated_duration / video.period) or None
        for number, (time, frame) in enumerate(progress(video.frames(), f"indexing {path.name}", expected)):
            if number == 0:
                width, height = video.display_size(frame)
            slot = math.floor(time * rate + 1e-6) if rate else number
            read = sampled = slot > last_slot
            if sampled and rate:
                thumbnail = video.picture(frame, THUMBNAIL)
                if read := _differs(thumbnail, last_read):
                    last_read = thumbnail
            last_slot = slot
            rows.append((number, time, sampled, read))
        if not rows:
            raise InputError("none of its frames can be decoded", "unreadable")
        duration = rows[-1][1] + video.period
        partial = video.damaged or duration < video.stated_duration - MISSING_SECONDS
    return FRAMES.of(rows), {"width": width, "height": height, "duration": duration, "partial": partial}


def _differs(picture: np.ndarray, other: np.ndarray | None) -> bool:
    return other is None or other.shape != picture.shape or bool(cv2.absdiff(picture, other).max() > STILL_LEVEL)
