"""Simple synthesised music in a few styles."""

from collections.abc import Callable

import numpy as np
from scipy.signal import sawtooth

RATE = 22_050
CHORDS = ((0, 3, 7), (-4, 0, 3), (3, 7, 10), (-2, 2, 5))  # semitones from the key: i, VI, III, VII
BEATS_A_CHORD = 4
# Given the time since a half beat, its number, the chord's frequencies and noise, a style returns what starts there.
Style = Callable[[np.ndarray, int, np.ndarray, np.ndarray], np.ndarray]


def _string(time: np.ndarray, hertz: float, brightness: float, decay: float) -> np.ndarray:
    partials = np.arange(1, 9)[:, None]
    waves = np.sin(2 * np.pi * hertz * partials * time) * np.exp(-decay * partials**0.8 * time)
    return (waves * brightness ** (partials - 1)).sum(0) * np.minimum(time * 400, 1)


def _drums(time: np.ndarray, step: int, noise: np.ndarray) -> np.ndarray:
    hat = 0.15 * np.diff(noise, prepend=0) * np.exp(-60 * time)
    kick = np.sin(2 * np.pi * (50 * time - 4 * np.expm1(-30 * time))) * np.exp(-9 * time)
    snare = 0.4 * noise * np.exp(-20 * time)
    return hat + 1.5 * kick * (step % 2 == 0) + snare * (step % 4 == 2)


def _techno(time: np.ndarray, step: int, chord: np.ndarray, noise: np.ndarray) -> np.ndarray:
    return _drums(time, step, noise) + 0.4 * sawtooth(np.pi * chord[step % 2] * time / 2) * np.exp(-10 * time)


def _rock(time: np.ndarray, step: int, chord: np.ndarray, noise: np.ndarray) -> np.ndarray:
    power_chord = sum(_string(time, hertz * detune, 0.9, 1) for hertz in chord[::2] for detune in (0.247, 0.5, 0.507))
    distorted = np.tanh(20 * power_chord + 6 * noise) * np.exp(-((5 * time) ** 4))
    return 0.4 * _drums(time, step, noise) + distorted


def _piano(time: np.ndarray, step: int, chord: np.ndarray, noise: np.ndarray) -> np.ndarray:
    return _string(time, chord[step % 3] / (2 if step % 4 == 0 else 1), 0.75, 2.5) + 0.05 * noise * np.exp(-90 * time)


def _ambient(time: np.ndarray, step: int, chord: np.ndarray, noise: np.ndarray) -> np.ndarray:
    return np.sin(2 * np.pi * chord[:, None] * (1 + step % 2) * time).sum(0) * np.hanning(len(time))


STYLES: dict[str, tuple[Style, int]] = {  # with beats a minute
    "techno": (_techno, 132),
    "rock": (_rock, 150),
    "piano": (_piano, 88),
    "ambient": (_ambient, 50),
}
RING_SECONDS = 2


def compose(style: str, seconds: float, rng: np.random.Generator) -> np.ndarray:
    """Mono samples at RATE, in a random key."""
    play, tempo = STYLES[style]
    time, key = np.arange(RING_SECONDS * RATE) / RATE, 220 * 2 ** (rng.integers(-3, 4) / 12)
    song = np.zeros(round(seconds * RATE) + len(time))
    for step, start in enumerate(range(0, round(seconds * RATE), round(RATE * 30 / tempo))):
        chord = key * 2 ** (np.array(CHORDS[step // (2 * BEATS_A_CHORD) % len(CHORDS)]) / 12)
        song[start : start + len(time)] += play(time, step, chord, rng.standard_normal(len(time)))
    return (0.8 * song[: -len(time)] / np.abs(song).max()).astype(np.float32)
