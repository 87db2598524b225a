"""Text files and sheets as people save them."""

import csv
import io
from collections.abc import Callable
from pathlib import Path

from bs4 import UnicodeDammit

from typelens.errors import InputError

ENCODINGS = ["utf-8", "windows-1252"]  # in this order, unless a byte order mark says otherwise
MAX_BYTES = 200_000_000  # true boxes for every frame of four hours
DELIMITERS = ",;\t"


def read_text(path: Path, max_bytes: int = MAX_BYTES) -> str:
    try:
        if path.stat().st_size > max_bytes:
            raise InputError(f"{path.name} is over the limit of {max_bytes:,} bytes", "too_large")
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}", "unreadable") from error
    return UnicodeDammit(data, user_encodings=ENCODINGS).unicode_markup or ""


def read_sheet(path: Path, is_header: Callable[[set[str]], bool], needs: str) -> list[dict[str, str]]:
    """The rows below the first that `is_header` accepts, keyed by its cells in lower case."""
    header, rows = sheet_cells(path, is_header, needs)
    keys = [name.casefold() for name in header]
    return [dict(zip(keys, cells, strict=True)) for cells in rows]


def sheet_cells(path: Path, is_header: Callable[[set[str]], bool], needs: str) -> tuple[list[str], list[list[str]]]:
    """The header as it is written, and the rows below it, each of its length."""
    text = read_text(path)
    for delimiter in DELIMITERS:
        try:
            rows = [[cell.strip() for cell in row] for row in csv.reader(io.StringIO(text, None), delimiter=delimiter)]
        except csv.Error as error:
            raise InputError(f"{path} is not a CSV sheet: {error}") from error
        for number, row in enumerate(rows):
            if is_header({cell.casefold() for cell in row}):
                padding = [""] * len(row)
                return row, [(cells + padding)[: len(row)] for cells in rows[number + 1 :] if any(cells)]
    raise InputError(f"{path} has no header row with {needs}")
