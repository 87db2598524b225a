"""Synthetic words in labelled fonts, to train the font style estimator (thesis, 4.4.2)."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from PIL import Image

from typelens.artifacts import Table
from typelens.config.schema import ClassRule, Words
from typelens.errors import InputError
from typelens.fonts.labels import Tags, family_key
from typelens.fonts.raster import ink, open_font
from typelens.progress import progress
from typelens.synth.lettering import LETTER_POOL

WORDS = Table(
    "words", 1, dict.fromkeys(("face", "family", "split", "style", "text"), pa.string()) | {"ink": pa.large_binary()}
)
INK_HEIGHT = 56  # pixels: a little over what the estimator sees, so that words are scaled down
MAX_INK_WIDTH = 224
EM_PIXELS = 96
MIN_FAMILIES = 25  # a class with fewer gets fewer words, or the model would learn its few designs by heart


def synthesise_words(
    folder: Path, faces: pd.DataFrame, tags: dict[str, Tags], settings: Words, seed: int
) -> pd.DataFrame:
    """`faces` are catalogue rows with their `split`. Classes get equal shares, as do the families of a class."""
    styles = [font_class(f.category, tags.get(family_key(f.family), {}), settings.classes) for f in faces.itertuples()]
    faces = faces.assign(font_class=styles).dropna(subset="font_class")
    if faces.loc[faces["split"] == "train", "font_class"].nunique() < 2:
        raise InputError("the style estimator needs training fonts of at least two classes: set fonts.labels")
    families = faces.groupby("font_class")["family"].transform("nunique").clip(lower=MIN_FAMILIES)
    siblings = faces.groupby(["font_class", "family"])["face"].transform("size")
    faces = faces.assign(words=np.ceil(settings.per_class / families / siblings).astype(int))
    rng = np.random.default_rng(seed)
    return WORDS.of(
        (face.face, face.family, face.split, face.font_class, text, pixels)
        for face in progress(faces.itertuples(), "drawing words", len(faces))
        for text, pixels in _draw(folder / face.file, face.font_index, face.axes, face.lowercase, face.words, rng)
    )


def font_class(category: str, tags: Tags, rules: Sequence[ClassRule]) -> str | None:
    for rule in rules:
        tagged = rule.tag is None or any(tag.startswith(rule.tag) and tags[tag] >= rule.weight for tag in tags)
        if tagged and rule.category in (None, category):
            return rule.style
    return None


def unpack_ink(cell: bytes) -> np.ndarray:
    return np.frombuffer(cell, np.uint8).reshape(INK_HEIGHT, -1)


def _draw(
    path: Path, font_index: int, axes: str, lowercase: bool, count: int, rng: np.random.Generator
) -> Iterator[tuple[str, bytes]]:
    font = open_font(path, EM_PIXELS, font_index, axes)
    for _ in range(count):
        word = "".join(rng.choice(LETTER_POOL, rng.integers(2, 9)))
        text = (word.upper(), word.title(), word)[rng.integers(3) if lowercase else 0]
        if drawn := ink(font, text):
            width = max(1, round(drawn.width * INK_HEIGHT / drawn.height))
            scaled = drawn.resize((width, INK_HEIGHT), Image.Resampling.HAMMING)
            yield text, scaled.crop((0, 0, min(width, MAX_INK_WIDTH), INK_HEIGHT)).tobytes()
