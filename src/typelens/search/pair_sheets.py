"""The user's list of picture pairs."""

import os
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
import pyarrow as pa

from typelens.errors import InputError
from typelens.textfiles import sheet_cells

EMPTY = "(empty cell)"  # how the warning names it
NEEDS = "the columns `a` and `b`"


def read_pairs(path: Path) -> pd.DataFrame:
    """Every column is kept as it is written, but for the letter case of `a` and `b`."""
    if path.suffix.lower() == ".parquet":
        try:
            rows = pd.read_parquet(path).reset_index(drop=True)
        except pa.ArrowException as error:
            raise InputError(f"cannot read {path} as Parquet: {error}") from error
    else:
        header, cells = sheet_cells(path, lambda names: names >= {"a", "b"}, NEEDS)
        rows = pd.DataFrame(cells, columns=header, dtype="str")
        rows = rows.loc[:, (rows.columns != "") | (rows != "").any().to_numpy()]
    rows = rows.rename(columns={"A": "a", "B": "b"})
    if not {"a", "b"} <= set(rows.columns):
        raise InputError(f"{path} lacks {NEEDS}")
    if rows.columns.has_duplicates:
        raise InputError(f"{path} has two columns named '{rows.columns[rows.columns.duplicated()][0]}'")
    if rows.empty:
        raise InputError(f"{path} lists no pairs")
    return rows


def picture_paths(rows: pd.DataFrame, sheet: Path) -> Iterator[tuple[str, str]]:
    """Relative paths start from the sheet's folder or from the working one: whichever holds more of the pictures."""
    a, b = (rows[column].astype("str").fillna("").replace("", EMPTY).tolist() for column in "ab")
    names = {*a, *b}
    is_file = os.path.isfile  # Path.is_file fails on a name that is too long
    start = max((Path(), sheet.parent), key=lambda folder: sum(is_file(folder / name) for name in names))
    paths = {name: str(start / name) for name in names}
    return zip(map(paths.__getitem__, a), map(paths.__getitem__, b), strict=True)
