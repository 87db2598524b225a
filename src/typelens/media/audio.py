"""Decoding sound with PyAV."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, groupby
from pathlib import Path

import av
import numpy as np
import soxr
from av.container import InputContainer

from typelens.errors import InputError
from typelens.media.video import open_container, picture_stream, start_of

# Without rematrix_maxval, float output mixes stereo as (L + R) / √2, and not as the mean.
MIXING = {"rematrix_maxval": "1"}
SAMPLES_AT_ONCE = 2**16


def read_audio(path: Path, rate: int) -> np.ndarray:
    """Mono samples, of as much as decodes. In a video, the first one falls on the first frame."""
    with open_container(path) as container:
        if not container.streams.audio:
            raise InputError("it has no audio stream", "no_audio")
        picture = picture_stream(container)
        delay = start_of(container.streams.audio[0]) - start_of(picture) if picture else 0.0
        pieces = []
        # A broadcast may change between stereo and 5.1.
        for (own_rate, *_), frames in groupby(
            _frames(container), lambda f: (f.sample_rate, f.layout.name, f.format.name)
        ):
            mixer = av.AudioResampler("flt", "mono", own_rate, SAMPLES_AT_ONCE, MIXING, threads=1)
            resampler = soxr.ResampleStream(own_rate, rate, 1)  # as librosa resamples, and so as musicnn hears
            mixed = (mono.to_ndarray()[0] for frame in chain(frames, [None]) for mono in mixer.resample(frame))
            pieces += [*map(resampler.resample_chunk, mixed), resampler.resample_chunk(np.empty(0, np.float32), True)]
    if not pieces:
        raise InputError("its audio cannot be decoded", "unreadable")
    shift = round(delay * rate)
    return np.concatenate([np.zeros(max(shift, 0), np.float32), *pieces])[max(-shift, 0) :]


def _frames(container: InputContainer) -> Iterator[av.AudioFrame]:
    with suppress(av.FFmpegError, IndexError):  # PyAV raises the second when damage makes a new stream appear
        for packet in container.demux(container.streams.audio[0]):
            with suppress(av.FFmpegError):
                yield from packet.decode()
