"""The artifacts of the font stages."""

import string

import pyarrow as pa

from typelens.artifacts import Table

LETTERS = string.ascii_uppercase
SPLITS = ("train", "validation", "test")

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
