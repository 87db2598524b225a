"""A query is a font file or a picture. Of a font with several faces, the regular one stands for it."""

from functools import partial
from pathlib import Path

from typelens.errors import InputError
from typelens.folders import FONT_SUFFIXES
from typelens.fonts.catalog import Row, crashed, describe
from typelens.fonts.isolation import call_apart


def is_font(path: Path) -> bool:
    return path.suffix.lower() in FONT_SUFFIXES


def query_face(path: Path) -> Row:
    """Its row of the catalogue."""
    rows = call_apart(partial(describe, path.absolute().parent), path.name)
    row = min(rows or [crashed(path.name)], key=lambda r: (r["status"] != "ok", r["style"].casefold() != "regular"))
    if row["status"] != "ok":
        raise InputError(f"cannot use {path}: {row['reason']}", row["status"])
    return row
