"""Text files and sheets as people save them."""

import csv
import io
from collections.abc import Callable
from pathlib import Path

from bs4 import UnicodeDammit

from typelens.errors import InputError

ENCODINGS = ["utf-8", "windows-1252"]  # in this order, unless a byte order mark says otherwise
DELIMITERS = ",;\t"


def read_text(path: Path) -> str:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}", "unreadable") from error
    return UnicodeDammit(data, user_encodings=ENCODINGS).unicode_markup or ""


def read_sheet(path: Path, is_header: Callable[[set[str]], bool], needs: str) -> list[dict[str, str]]:
    """The rows below the first that `is_header` accepts, keyed by its cells in lower case."""
    text = read_text(path)
    for delimiter in DELIMITERS:
        try:
            rows = [[cell.strip() for cell in row] for row in csv.reader(io.StringIO(text, None), delimiter=delimiter)]
        except csv.Error as error:
            raise InputError(f"{path} is not a CSV sheet: {error}") from error
        for number, row in enumerate(rows):
            header = [cell.casefold() for cell in row]
            if is_header(set(header)):
                padding = [""] * len(header)
                return [dict(zip(header, cells + padding, strict=False)) for cells in rows[number + 1 :] if any(cells)]
    raise InputError(f"{path} has no header row with {needs}")
