"""Made-up words, set letter by letter from glyphs that are drawn once."""

import string
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import pandas as pd

from typelens.errors import InputError
from typelens.fonts.raster import open_font, placed_ink
from typelens.fonts.tables import read_split_faces

EM = 96  # pixels
MAX_FACES = 3000  # a face's glyphs take about 200 kB
# Vowels and common consonants come more often, so that a word has the texture of a real one.
LETTER_POOL = list(string.ascii_lowercase + "aaaeeeeiiioouuttnnssrrhhlldm")
SMALL_WORDS = "I I I I a a I'm I'll it is in if to on of oh so no my me we be go do up the you and all but for can't"


@dataclass(frozen=True)
class Glyph:
    ink: np.ndarray
    left: int  # of its ink, from the pen
    top: int  # of its ink, from the baseline
    advance: float


@dataclass(frozen=True)
class Lettering:
    ink: np.ndarray  # cut to its ink
    baseline: int  # from the top of the ink


class Typeface:
    def __init__(self, path: Path, font_index: int = 0, axes: str = "", lowercase: bool = True, em: int = EM) -> None:
        self.lowercase, self._em = lowercase, em
        font = open_font(path, em, font_index, axes)
        self._glyphs = {}
        for character in string.ascii_letters + string.digits + "',.!?-éü":
            if placed := placed_ink(font, character):
                drawn, left, top = placed
                self._glyphs[character] = Glyph(np.asarray(drawn), left, top, font.getlength(character))

    def set(self, text: str, spacing: float = 0.0, hops: np.ndarray | None = None) -> Lettering:
        """`spacing` is added between letters, and each is lowered by its one of `hops`; both are in ems."""
        glyphs = [self._glyphs.get(character, self._glyphs["O"]) for character in text]
        return _joined(glyphs, spacing * self._em, None if hops is None else hops * self._em)


class Typecase:
    """Draws faces so that each family comes equally often."""

    def __init__(self, folder: Path, faces: pd.DataFrame) -> None:
        if faces.empty:
            raise InputError("there are no training fonts to draw words in: set fonts.path")
        faces = faces.sample(min(len(faces), MAX_FACES), random_state=0).sort_values("face")
        self.families = sorted(set(faces["family"]))
        self._members = [list(members.itertuples()) for _, members in faces.groupby("family")]
        self._open = cache(lambda file, *details: Typeface(folder / file, *details))

    def draw(self, rng: np.random.Generator) -> Typeface:
        members = self._members[rng.integers(len(self._members))]
        face = members[rng.integers(len(members))]
        return self._open(face.file, face.font_index, face.axes, face.lowercase)


def case_of(folder: Path, catalog: Path, split: Path, side: str = "train") -> Typecase:
    return Typecase(folder, read_split_faces(catalog, split).query("split == @side"))


def made_up_word(rng: np.random.Generator) -> str:
    kind = rng.random()
    if kind < 0.3:
        words = SMALL_WORDS.split()
        word = words[rng.integers(len(words))]
    else:
        pool = LETTER_POOL if kind < 0.96 else [*LETTER_POOL, *"éü-" * 5] if kind < 0.99 else string.digits
        word = "".join(pool[index] for index in rng.integers(len(pool), size=2 + int(rng.gamma(2.2, 1.35)) % 11))
    return word + (("'s", "'t", ",", ",", ".", "!", "?")[rng.integers(7)] if rng.random() < 0.1 else "")


def made_up_ideographs(rng: np.random.Generator) -> Lettering:
    """A run of square signs built of strokes, which stands in for Chinese and Japanese."""
    weight, glyphs = int(rng.integers(3, 12)), []
    for _ in range(rng.integers(1, 9)):
        square = np.zeros((EM, EM), np.uint8)
        for number in range(rng.integers(3, 13)):
            along = np.array([rng.uniform(0.05, 0.45), rng.uniform(0.55, 0.95)])
            across = rng.uniform(0.08, 0.92) + rng.normal(0, 0.15, 2) * (rng.random() < 0.3)
            ends = EM * np.column_stack([along, across.clip(0.05, 0.95)][:: 1 if number % 2 else -1])
            cv2.line(square, *ends.astype(int).tolist(), 255, weight, cv2.LINE_AA)
        glyphs.append(Glyph(square, 0, -round(0.88 * EM), EM))
    return _joined(glyphs, rng.uniform(0, 0.15) * EM, None)


def _joined(glyphs: list[Glyph], spacing: float, hops: np.ndarray | None) -> Lettering:
    pens = np.cumsum([0.0] + [glyph.advance + spacing for glyph in glyphs[:-1]])
    lefts = np.array([round(pen) + glyph.left for pen, glyph in zip(pens, glyphs, strict=True)])
    tops = np.array([glyph.top for glyph in glyphs]) + (0 if hops is None else hops[: len(glyphs)].astype(int))
    corners = np.column_stack([tops - tops.min(), lefts - lefts.min()])
    canvas = np.zeros((corners + [glyph.ink.shape for glyph in glyphs]).max(0), np.uint8)
    for (top, left), glyph in zip(corners.tolist(), glyphs, strict=True):
        area = canvas[top : top + glyph.ink.shape[0], left : left + glyph.ink.shape[1]]
        np.maximum(area, glyph.ink, out=area)
    x, y, width, height = cv2.boundingRect(canvas)
    return Lettering(canvas[y : y + height, x : x + width], int(-tops.min()) - y)
