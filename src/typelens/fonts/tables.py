"""The artifacts of the font stages."""

import string
from pathlib import Path

import pandas as pd
import pyarrow as pa

from typelens.artifacts import Table

LETTERS = string.ascii_uppercase
SPLITS = ("train", "validation", "test")
LEFT_OUT = "duplicate"  # the set of a test face that nearly duplicates a face outside the test set

_FACE = {
    "file": pa.string(),
    "family": pa.string(),
    "style": pa.string(),
    "status": pa.string(),
    "reason": pa.string(),
    "face": pa.string(),
    "font_index": pa.int32(),
    "axes": pa.string(),
    "lowercase": pa.bool_(),
    "design": pa.string(),
}
FACES = Table("faces", 1, _FACE)
CATALOG = Table("catalog", 1, _FACE | {"category": pa.string()})
GLYPHS = Table("glyphs", 1, {"face": pa.string(), "pixels": pa.large_binary()})
BINARY_GLYPHS = Table("binary_glyphs", 1, {**GLYPHS.columns, "family": pa.string()})
DUPLICATES = Table("duplicates", 1, {"face_a": pa.string(), "face_b": pa.string(), "overlap": pa.float32()})
SPLIT = Table("split", 1, dict.fromkeys(("face", "family", "superfamily", "split"), pa.string()))
PAIRS = Table(
    "pairs",
    1,
    {
        "split": pa.dictionary(pa.int8(), pa.string()),
        "face_a": pa.int32(),
        "letter_a": pa.int8(),
        "face_b": pa.int32(),
        "letter_b": pa.int8(),
        "same": pa.bool_(),
    },
)


def read_split_faces(catalog: Path, split: Path) -> pd.DataFrame:
    """The split's rows, in its order, with what the catalogue says of each face."""
    return SPLIT.read(split).drop(columns="family").merge(CATALOG.read(catalog), on="face")
