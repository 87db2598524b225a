"""Music style (thesis, 4.4.3): musicnn's 50 tags for each 3 s patch of a song."""

from pathlib import Path

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

from typelens.errors import InputError
from typelens.media.audio import read_audio
from typelens.progress import progress
from typelens.styles.tables import MUSIC_TAGS, TAGGRAM

RATE, FFT, HOP, BANDS, PATCH_FRAMES = 16_000, 512, 256, 96, 187  # what musicnn was trained on
PATCH_SECONDS = PATCH_FRAMES * HOP / RATE
SILENCE = 1e-4  # root mean square: -80 dB of full scale
BATCH = 2  # patches: the first layer's output is about 9 MB for each


def tag_music(path: Path) -> pd.DataFrame:
    """Patches do not overlap, so each is computed once for all windows. A silent patch has no tags."""
    samples = read_audio(path, RATE)
    count = (1 + len(samples) // HOP) // PATCH_FRAMES
    if count == 0:
        raise InputError("its audio is shorter than one 3 s patch", "short_audio")
    span = PATCH_FRAMES * HOP
    patches = sliding_window_view(np.pad(samples, FFT // 2), span - HOP + FFT)[::span][:count]
    sounding = np.flatnonzero([patch.std() > SILENCE for patch in patches])
    if len(sounding) == 0:
        raise InputError("its audio is silent", "silent")
    from typelens.styles.musicnn import Musicnn  # torch takes seconds to load, which a silent video is spared

    model, filters = Musicnn(), mel_filters()
    tags = np.full((count, len(MUSIC_TAGS)), np.nan, np.float32)
    for batch in progress(np.array_split(sounding, -(-len(sounding) // BATCH)), f"tagging {path.name}"):
        tags[batch] = model(log_mel(patches[batch], filters))
    edges = np.arange(count + 1) * PATCH_SECONDS
    return TAGGRAM.of(zip(edges[:-1].round(3), edges[1:].round(3), *tags.T, strict=True))


def log_mel(patches: np.ndarray, filters: np.ndarray) -> np.ndarray:
    frames = sliding_window_view(patches, FFT, axis=1)[:, ::HOP] * np.hanning(FFT + 1)[:-1]
    return np.log10(10_000 * (np.abs(np.fft.rfft(frames)) ** 2 @ filters) + 1).astype(np.float32)


def mel_filters() -> np.ndarray:
    """Triangles of unit area (frequency, band) on Slaney's scale: linear to 15 mel at 1 kHz, then logarithmic."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / step, BANDS + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp((mels - 15) * step))
    hertz = np.fft.rfftfreq(FFT, 1 / RATE)
    corners = sliding_window_view(edges, 3)
    return np.column_stack([np.interp(hertz, at, [0, 2 / (at[2] - at[0]), 0]) for at in corners])
