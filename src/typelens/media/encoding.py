"""Writing H.264 video."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2
import ffmpeg
import imageio_ffmpeg
import numpy as np

from typelens.atomic import atomic
from typelens.media.video import OPEN_OPTIONS


@contextmanager
def encoder(
    path: Path, size: tuple[int, int], fps: float, audio: Path | None = None, audio_start: float = 0.0
) -> Iterator[Callable[[np.ndarray], object]]:
    """Yields a function that takes each BGR frame. The sides must be even.

    `audio` is any file with sound, which is taken from `audio_start` seconds into that file.
    """
    streams = [ffmpeg.input("pipe:", format="rawvideo", pix_fmt="yuv420p", s="{}x{}".format(*size), r=fps)]
    if audio:
        streams.append(ffmpeg.input(f"file:{audio}", itsoffset=-audio_start, **OPEN_OPTIONS)["a:0?"])
    with atomic(path) as scratch:
        # One thread, since x264's output depends on their number.
        command = ffmpeg.output(*streams, f"file:{scratch}", vcodec="libx264", preset="superfast", threads=1)
        command = command.global_args("-v", "error", "-filter_threads", "1")
        process = command.run_async(imageio_ffmpeg.get_ffmpeg_exe(), pipe_stdin=True)
        with process:
            yield lambda frame: process.stdin.write(cv2.cvtColor(frame, cv2.COLOR_BGR2YUV_I420))
        if process.returncode:
            raise OSError(f"ffmpeg could not write {path}")
