"""Music style (thesis, 4.4.3): musicnn's 50 tags for each 3 s patch of a song."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view
from threadpoolctl import threadpool_limits

from typelens.errors import InputError
from typelens.media.audio import stream_audio
from typelens.progress import progress
from typelens.styles.musicnn import BANDS, load_musicnn
from typelens.styles.tables import MUSIC_TAGS, TAGGRAM

RATE, FFT, HOP, PATCH_FRAMES = 16_000, 512, 256, 187  # what musicnn was trained on
PATCH_SECONDS = PATCH_FRAMES * HOP / RATE
AHEAD = 4  # patches a thread that are decoded but not yet tagged, which bounds memory
SILENCE = 1e-4  # root mean square: -80 dB of full scale


def tag_music(path: Path, threads: int = 1) -> pd.DataFrame:
    """Patches do not overlap, so each is computed once for all windows. A silent patch has no tags."""
    filters, tags = mel_filters(), []

    def tag(patch: np.ndarray) -> np.ndarray:
        if patch.std() > SILENCE:
            return model(log_mel(patch, filters))
        return np.full(len(MUSIC_TAGS), np.nan, np.float32)

    patches = _patches(stream_audio(path, RATE))
    if (first := next(patches, None)) is None:
        raise InputError("its audio is shorter than one 3 s patch", "short_audio")
    model = load_musicnn()
    with threadpool_limits(1), ThreadPoolExecutor(threads) as pool:  # the products are too small to share out
        for patch in progress(chain([first], patches), f"tagging {path.name}"):
            tags.append(pool.submit(tag, patch))
            if len(tags) > AHEAD * threads:
                tags[-AHEAD * threads - 1].result()
    values = np.array([future.result() for future in tags], np.float32)
    if np.isnan(values).all():
        raise InputError("its audio is silent", "silent")
    edges = np.arange(len(values) + 1) * PATCH_SECONDS
    return TAGGRAM.of(zip(edges[:-1].round(3), edges[1:].round(3), *values.T, strict=True))


def _patches(pieces: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
    """The samples behind each run of 187 centred frames."""
    span, held = PATCH_FRAMES * HOP, np.zeros(FFT // 2, np.float32)
    for piece in chain(pieces, [held]):
        held = np.concatenate([held, piece])
        while len(held) >= span - HOP + FFT:
            yield held[: span - HOP + FFT]
            held = held[span:]


def log_mel(samples: np.ndarray, filters: np.ndarray) -> np.ndarray:
    frames = sliding_window_view(samples, FFT)[::HOP] * np.hanning(FFT + 1)[:-1]
    return np.log10(10_000 * (np.abs(np.fft.rfft(frames)) ** 2 @ filters) + 1).astype(np.float32)


def mel_filters() -> np.ndarray:
    """Triangles of unit area (frequency, band) on Slaney's scale: linear to 15 mel at 1 kHz, then logarithmic."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / step, BANDS + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp((mels - 15) * step))
    hertz = np.fft.rfftfreq(FFT, 1 / RATE)
    corners = sliding_window_view(edges, 3)
    return np.column_stack([np.interp(hertz, at, [0, 2 / (at[2] - at[0]), 0]) for at in corners])
