"""Sets words as a block of lines: evenly, or as a collage in which each has its own face, size and angle."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from typelens.synth.lettering import EM, Lettering, Typecase, Typeface, made_up_ideographs

UNIT_SQUARE = np.array([0, 1, 1 + 1j, 1j])


@dataclass(frozen=True)
class SetWord:
    text: str
    ink: np.ndarray
    corners: np.ndarray  # complex, in pixels from the block's middle


def set_block(
    texts: Sequence[str], case: Typecase, em: float, width: float, collage: bool, rng: np.random.Generator
) -> list[SetWord]:
    """An empty text stands for a run of ideographs. `em` and `width` are in pixels."""
    voices = [_Voice(case.draw(rng), rng) for _ in range(rng.integers(1, 4) if collage else 1)]
    space = rng.uniform(0.05, 0.35) if collage else rng.uniform(0.2, 0.45) + rng.exponential(0.08) + voices[0].spacing
    rows: list[list[SetWord]] = [[]]
    pen = 0.0
    for text in texts:
        voice = voices[rng.integers(len(voices))]
        text, lettering = voice.say(text, rng)
        size = em * (2 ** rng.uniform(-0.65, 0.65) if collage else 1)
        height, length = np.array(lettering.ink.shape) * size / EM * [1, voice.stretch]
        corners = UNIT_SQUARE.real * length + 1j * (UNIT_SQUARE.imag * height - lettering.baseline * size / EM)
        if collage and rng.random() < 0.07:
            corners = corners * rng.choice([1j, -1j, -1j])
            corners -= corners.real.min() + 1j * corners.imag.max()
        if rows[-1] and pen + corners.real.max() > width:
            rows.append([])
            pen = 0.0
        rows[-1].append(SetWord(text, lettering.ink, corners + pen))
        pen += corners.real.max() + em * (space * rng.uniform(0.8, 1.2) + (rng.normal(0, 0.07) if collage else 0))
    return _stacked(rows, em, collage, rng)


class _Voice:
    def __init__(self, face: Typeface, rng: np.random.Generator) -> None:
        self.face = face
        self.case = rng.choice(3, p=[0.4, 0.42, 0.18]) if face.lowercase else 0
        self.spacing = rng.uniform(0.05, 0.3) if rng.random() < 0.1 else rng.normal(-0.005, 0.015)
        self.hop = rng.uniform(0.03, 0.15) if rng.random() < 0.05 else 0.0
        self.stretch = 2 ** rng.normal(0, 0.13)

    def say(self, text: str, rng: np.random.Generator) -> tuple[str, Lettering]:
        if not text:
            return text, made_up_ideographs(rng)
        text = (text.upper(), text, text[0].upper() + text[1:])[self.case]
        return text, self.face.set(text, self.spacing, rng.normal(0, self.hop, len(text)) if self.hop else None)


def _stacked(rows: list[list[SetWord]], em: float, collage: bool, rng: np.random.Generator) -> list[SetWord]:
    """Lines may be so close that ascenders and descenders interlock."""
    leading, align = rng.uniform(-0.22, 0.25 if collage else 0.6), rng.choice([0, 0.5, 0.5, 1])
    sway = rng.uniform(0.03, 0.2) if rng.random() < (0.3 if collage else 0.08) else 0.0
    words, bottom = [], 0.0
    for row in rows:
        points = np.concatenate([word.corners for word in row])
        shift = -align * points.real.max() + 1j * (bottom - points.imag.min())
        bottom += np.ptp(points.imag) + max(leading * em, -0.2 * np.ptp(points.imag))
        for word in row:
            middle, turn = word.corners.mean(), np.exp(1j * rng.normal(0, sway))
            corners = (word.corners - middle) * turn + middle + shift + 1j * rng.normal(0, sway) * em
            words.append(SetWord(word.text, word.ink, corners))
    points = np.concatenate([word.corners for word in words])
    middle = complex(points.real.min() + points.real.max(), points.imag.min() + points.imag.max()) / 2
    return [SetWord(word.text, word.ink, word.corners - middle) for word in words]
