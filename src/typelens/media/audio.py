"""Extracting sound with ffmpeg."""

from pathlib import Path

import ffmpeg
import imageio_ffmpeg
import numpy as np

from typelens.errors import InputError
from typelens.media.video import OPEN_OPTIONS, open_container, picture_stream, start_of


def read_audio(path: Path, rate: int) -> np.ndarray:
    """Mono samples. In a video, the first one falls on the first frame."""
    with open_container(path) as container:
        if not container.streams.audio:
            raise InputError("it has no audio stream", "no_audio")
        sound, picture = container.streams.audio[0], picture_stream(container)
        delay = start_of(sound) - start_of(picture) if picture else 0.0
    # Without rematrix_maxval, float output mixes stereo as (L + R) / √2, and not as the mean.
    mono = f"aresample={rate}:out_chlayout=mono:rematrix_maxval=1:filter_size=128:cutoff=0.96"
    command = ffmpeg.input(f"file:{path}", **OPEN_OPTIONS)["a:0"].output("pipe:", format="f32le", af=mono)
    try:
        raw, _ = command.global_args("-nostdin", "-v", "error").run(imageio_ffmpeg.get_ffmpeg_exe(), quiet=True)
    except ffmpeg.Error as error:
        reason = error.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise InputError(f"its audio cannot be decoded ({reason})", "unreadable") from error
    shift = round(delay * rate)
    return np.pad(np.frombuffer(raw, np.float32), (max(shift, 0), 0))[max(-shift, 0) :]
