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
from typelens.media.video import check_length, open_container, picture_stream, start_of

# Without rematrix_maxval, float output mixes stereo as (L + R) / √2, and not as the mean.
MIXING = {"rematrix_maxval": "1"}
SAMPLES_AT_ONCE = 2**16


def read_audio(path: Path, rate: int) -> np.ndarray:
    return np.concatenate(list(stream_audio(path, rate)))


def stream_audio(path: Path, rate: int) -> Iterator[np.ndarray]:
    """Mono samples in pieces, of as much as decodes. In a video, the first one falls on the first frame."""
    with open_container(path) as container:
        if not container.streams.audio:
            raise InputError("it has no audio stream", "no_audio")
        stream, picture = container.streams.audio[0], picture_stream(container)
        delay = start_of(stream) - start_of(picture) if picture else 0.0
        check_length(delay + float((stream.duration or 0) * (stream.time_base or 0)))
        position = start = round(delay * rate)
        yield np.zeros(max(start, 0), np.float32)
        for piece in _mono(container, rate):
            yield piece[max(-position, 0) :]
            position += len(piece)
            check_length(position / rate)
    if position == start:
        raise InputError("its audio cannot be decoded", "unreadable")


def _mono(container: InputContainer, rate: int) -> Iterator[np.ndarray]:
    # A broadcast may change between stereo and 5.1.
    for (own_rate, *_), frames in groupby(_frames(container), lambda f: (f.sample_rate, f.layout.name, f.format.name)):
        mixer = av.AudioResampler("flt", "mono", own_rate, SAMPLES_AT_ONCE, MIXING, threads=1)
        resampler = soxr.ResampleStream(own_rate, rate, 1)  # as librosa resamples, and so as musicnn hears
        mixed = (mono.to_ndarray()[0] for frame in chain(frames, [None]) for mono in mixer.resample(frame))
        yield from map(resampler.resample_chunk, mixed)
        yield resampler.resample_chunk(np.empty(0, np.float32), True)


def _frames(container: InputContainer) -> Iterator[av.AudioFrame]:
    with suppress(av.FFmpegError, IndexError):  # PyAV raises the second when damage makes a new stream appear
        for packet in container.demux(container.streams.audio[0]):
            with suppress(av.FFmpegError):
                yield from packet.decode()
