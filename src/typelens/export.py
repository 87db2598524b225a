"""Tables for people: CSV, Parquet, or the terminal."""

import re
from collections.abc import Iterable
from pathlib import Path

import pandas as pd
from PIL import Image

from typelens.atomic import atomic
from typelens.errors import InputError

SUFFIXES = (".csv", ".parquet")
FORMULA_START = r"^(?=[=+\-@\t\r])"
CONTROL = r"[\x00-\x1f\x7f-\x9f]"


def check_destination(path: Path | None) -> None:
    """For commands to call before their work, not after it."""
    if path and path.suffix.lower() not in SUFFIXES:
        raise InputError(f"cannot write {path}: the name must end in {' or '.join(SUFFIXES)}")


def export(rows: pd.DataFrame, path: Path | None) -> None:
    """With no path, print. Users' text can become neither a spreadsheet's formula nor a terminal's command."""
    check_destination(path)
    if path is None:
        shown = _replaced(rows, CONTROL, "?")
        print(shown.to_string(index=False, float_format="{:.3f}".format) if len(rows) else "No rows.")
        return
    with atomic(path) as scratch:
        if path.suffix.lower() == ".csv":
            _replaced(rows, FORMULA_START, "'").to_csv(scratch, index=False, lineterminator="\n")
        else:
            rows.to_parquet(scratch, index=False)


def check_picture_destination(path: Path | None, sources: Iterable[str]) -> None:
    if path and path.suffix.lower() != ".png":
        raise InputError(f"cannot write {path}: the name must end in .png")
    if path and path.resolve() in (Path(source).resolve() for source in sources):
        raise InputError(f"cannot write {path}: it is also an input")


def export_picture(picture: Image.Image, path: Path) -> None:
    with atomic(path) as scratch:
        picture.save(scratch, "png")


def printable(text: str) -> str:
    return re.sub(CONTROL, "?", text)


def _replaced(rows: pd.DataFrame, pattern: str, text: str) -> pd.DataFrame:
    columns = rows.select_dtypes("str")
    return rows.assign(**{name: rows[name].str.replace(pattern, text, regex=True) for name in columns})
