"""A whole synthetic lyric video from plain lyrics: timing, music and pictures."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.io import wavfile

from typelens.synth.music import RATE, compose
from typelens.synth.typography import SungWord
from typelens.synth.video import Look, render_video

INTRO_SECONDS = 1.0
BREATH = 2.5  # between lines, in words


def sing(lyrics: str, seconds: float) -> list[SungWord]:
    """Spread the words evenly over the song, with a breath after each line."""
    lines = [line.split() for line in lyrics.splitlines() if line.strip()]
    beat = (seconds - INTRO_SECONDS) / sum(len(line) + BREATH for line in lines)
    words, time = [], INTRO_SECONDS
    for number, line in enumerate(lines):
        words += [SungWord(text, time + i * beat, time + (i + 1) * beat, number) for i, text in enumerate(line)]
        time += (len(line) + BREATH) * beat
    return words


def render_song(path: Path, lyrics: str, look: Look, music: str, seconds: float, seed: int) -> pd.DataFrame:
    """Write the video and return its ground truth. Other lyrics get another key, in the same style."""
    with tempfile.TemporaryDirectory() as scratch:
        audio = Path(scratch) / "music.wav"
        wavfile.write(audio, RATE, compose(music, seconds, np.random.default_rng([seed, *lyrics.encode()])))
        return render_video(path, sing(lyrics, seconds), look, seconds, audio)
