"""A folder's faces in the encoder's style space, kept in the user's cache and updated only for changed files."""

import contextlib
import logging
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from typelens.encoder.formats import STYLE_SIZE
from typelens.encoder.model import encoder_at
from typelens.encoder.references import face_styles
from typelens.errors import InputError
from typelens.fingerprint import code_hash, file_hash, file_stamp, short_hash
from typelens.folders import FONT_SUFFIXES, list_files
from typelens.fonts.catalog import Row, crashed, describe
from typelens.fonts.isolation import map_apart
from typelens.progress import progress
from typelens.search.tables import INDEX
from typelens.weights import cache_folder

SAVE_SECONDS = 30.0  # so that an interrupted first run keeps its work
log = logging.getLogger(__name__)


def updated_index(folder: Path, encoder: Path, workers: int) -> pd.DataFrame:
    """A row for each face or refused file, in the order of the files."""
    stamps = {file: _stamp(folder / file) for file in list_files(folder, FONT_SUFFIXES)}
    store = cache_folder() / "indexes" / f"{short_hash([str(folder.resolve()), file_hash(encoder)])}.parquet"
    code, known = code_hash(Path(__file__)), INDEX.of()
    with contextlib.suppress(InputError):  # missing or damaged: it is only a cache
        known = INDEX.read(store) if INDEX.notes(store) == {"code": code} else known
    kept = known[known["stamp"] == known["file"].map(stamps)]
    changed = sorted(stamps.keys() - set(kept["file"]))
    if not changed and len(kept) == len(known):
        return known
    added: list[Row] = []

    def save() -> pd.DataFrame:
        rows = pd.concat([kept, INDEX.of(added)]).sort_values("file", kind="stable", ignore_index=True)
        try:
            INDEX.write(store, rows, code=code)
        except (InputError, OSError) as error:
            log.warning("the index cannot be kept, so the next search will be as slow (%s): set TYPELENS_CACHE", error)
        return rows

    results, saved_at = map_apart(partial(_indexed, folder, encoder), changed, workers), time.monotonic()
    for file, rows in zip(changed, progress(results, "indexing fonts", len(changed)), strict=True):
        for row in rows or [crashed(file)]:
            added.append({"styles": b""} | row | {"stamp": stamps[file]})
            if row["status"] != "ok":
                log.warning("left out %s: %s", row["face"], row["reason"])
        if time.monotonic() - saved_at > SAVE_SECONDS:
            save()
            saved_at = time.monotonic()
    return save()


def unpack_styles(cells: pd.Series) -> np.ndarray:
    """As (face, reference, style)."""
    return np.frombuffer(b"".join(cells), np.float16).astype(np.float32).reshape(len(cells), -1, STYLE_SIZE)


def _stamp(path: Path) -> str:
    try:
        return " ".join(map(str, file_stamp(path)))
    except OSError:
        return "missing"


def _indexed(folder: Path, encoder: Path, file: str) -> list[Row]:
    def styled(row: Row, _capitals: np.ndarray) -> Row:
        styles = face_styles(encoder_at(encoder), folder / file, row["font_index"], row["axes"], row["lowercase"])
        return {"styles": styles.astype(np.float16).tobytes()}

    return describe(folder, file, styled)
