"""Artifacts: single files, written atomically, that name their own kind and format version."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import safetensors
import safetensors.numpy

from typelens.atomic import atomic
from typelens.errors import InputError

HEADER_KEY = "typelens"
LARGE_ROWS = 32  # of pictures, in a group: reading or writing one takes several times its size
BINARY = (pa.binary(), pa.large_binary())
Notes = dict[str, Any]
Arrays = dict[str, np.ndarray]


@dataclass(frozen=True)
class Format:
    kind: str
    version: int

    def _header(self, notes: Notes) -> dict[str, str]:
        return {HEADER_KEY: json.dumps({"kind": self.kind, "version": self.version, "notes": notes}, sort_keys=True)}

    def _checked_notes(self, path: Path, header: str | bytes) -> Notes:
        found = json.loads(header)
        if (found.get("kind"), found.get("version")) != (self.kind, self.version):
            raise InputError(f"{path} is not a typelens '{self.kind}' file of format version {self.version}")
        return found["notes"]

    @contextmanager
    def _reading(self, path: Path) -> Iterator[None]:
        try:
            yield
        except (OSError, pa.ArrowException, safetensors.SafetensorError) as error:
            raise InputError(f"cannot read {path} as a typelens '{self.kind}' file: {error}") from error


@dataclass(frozen=True)
class Table(Format):
    """A Parquet file with declared columns. Notes are facts about the table as a whole."""

    columns: Mapping[str, pa.DataType]

    def of(self, rows: Iterable[Any] = ()) -> pd.DataFrame:
        """Rows, as dicts or tuples, with this table's columns and types even when there are none."""
        return self.typed(pd.DataFrame(list(rows), columns=list(self.columns)))

    def typed(self, rows: pd.DataFrame) -> pd.DataFrame:
        """As the rows would be once written and read again. Binary cells are shared, not copied."""
        binary = [name for name, kind in self.columns.items() if kind in BINARY] if len(rows) else []
        typed = self._arrow(rows.assign(**dict.fromkeys(binary))).to_pandas()
        return typed.assign(**{name: rows[name].to_numpy(object) for name in binary})

    def write(self, path: Path, rows: pd.DataFrame, /, **notes: Any) -> None:
        table = self._arrow(rows).replace_schema_metadata(self._header(notes))
        group = LARGE_ROWS if pa.large_binary() in self.columns.values() else None
        with atomic(path) as scratch:
            pq.write_table(table, scratch, row_group_size=group, compression="zstd")

    def read(self, path: Path, columns: list[str] | None = None) -> pd.DataFrame:
        self.notes(path)
        with self._reading(path), pq.ParquetFile(path) as file:
            return file.read(columns).to_pandas()

    def parts(self, path: Path) -> Iterator[pd.DataFrame]:
        """A few rows at a time, where they are large."""
        self.notes(path)
        with self._reading(path), pq.ParquetFile(path) as file:
            yield from (file.read_row_group(group).to_pandas() for group in range(file.num_row_groups))

    def read_all(self, paths: Iterable[Path]) -> pd.DataFrame:
        return pd.concat([self.of(), *map(self.read, paths)], ignore_index=True)

    def notes(self, path: Path) -> Notes:
        with self._reading(path):
            metadata = pq.read_schema(path).metadata or {}
        return self._checked_notes(path, metadata.get(HEADER_KEY.encode(), "{}"))

    def _arrow(self, rows: pd.DataFrame) -> pa.Table:
        schema = pa.schema(self.columns.items())
        if rows.empty:
            return schema.empty_table()
        return pa.Table.from_pandas(rows[list(self.columns)], schema=schema, preserve_index=False)


@dataclass(frozen=True)
class Tensors(Format):
    """A safetensors file of named arrays."""

    def write(self, path: Path, arrays: Arrays, /, **notes: Any) -> None:
        contiguous = {name: np.asarray(array, order="C") for name, array in arrays.items()}
        with atomic(path) as scratch:
            scratch.write_bytes(safetensors.numpy.save(contiguous, metadata=self._header(notes)))

    def read(self, path: Path) -> tuple[Arrays, Notes]:
        with self._reading(path), safetensors.safe_open(path, framework="np") as file:
            notes = self._checked_notes(path, (file.metadata() or {}).get(HEADER_KEY, "{}"))
            return {name: file.get_tensor(name) for name in file.keys()}, notes  # noqa: SIM118 (not a dict)


def unpack_squares(cells: Iterable[bytes], count: int) -> np.ndarray:
    """Binary cells that each hold `count` square 8-bit pictures, as an array (cell, picture, y, x)."""
    rows = np.stack([np.frombuffer(cell, np.uint8) for cell in cells])
    side = round((rows.shape[1] / count) ** 0.5)
    return rows.reshape(len(rows), count, side, side)
