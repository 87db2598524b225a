"""The catalogue: a row for each face, or for each file that is refused."""

import hashlib
import logging
import string
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from PIL import Image

from typelens.errors import InputError
from typelens.fonts.checks import check_characters, check_shapes
from typelens.fonts.faces import Face, read_faces
from typelens.fonts.raster import capitals
from typelens.fonts.tables import FACES
from typelens.progress import progress

PROOF_SIZE = 32  # pixels: enough to tell empty, repeated and barred glyphs
Row = dict[str, Any]
log = logging.getLogger(__name__)


def catalog_faces(folder: Path, files: Sequence[str], workers: int = 1) -> pd.DataFrame:
    described = progress(_describe_apart(folder, files, workers), "cataloguing", len(files))
    return FACES.of(row for rows in described for row in rows)


def warn_of_refusals(catalog: pd.DataFrame) -> None:
    for row in catalog[catalog["status"] != "ok"].itertuples():
        log.warning("left out %s: %s", row.face, row.reason)


def _describe_apart(folder: Path, files: Sequence[str], workers: int) -> Iterator[list[Row]]:
    """Describe files in other processes, so that a font that crashes FreeType costs only itself."""
    describe, done = partial(_describe, folder), 0
    while done < len(files):
        try:
            with ProcessPoolExecutor(workers) as pool:
                for rows in pool.map(describe, files[done:]):
                    done += 1
                    yield rows
        except BrokenProcessPool:
            # Any file in flight may be at fault: the first unfinished one is tried by itself.
            try:
                with ProcessPoolExecutor(1) as pool:
                    yield pool.submit(describe, files[done]).result()
            except BrokenProcessPool:
                yield [_refused_file(files[done], InputError("it crashes FreeType", "unreadable"))]
            done += 1


def _describe(folder: Path, file: str) -> list[Row]:
    try:
        faces = read_faces(folder / file)
    except InputError as error:
        return [_refused_file(file, error)]
    rows = []
    for number, face in enumerate(faces):
        row = _row(file, face, f"{file}#{number}" if len(faces) > 1 else file)
        try:
            row["design"] = hashlib.sha256(_checked_proof(folder / file, face).tobytes()).hexdigest()[:16]
        except InputError as error:
            row |= {"status": error.code, "reason": str(error)}
        rows.append(row)
    return rows


def _checked_proof(path: Path, face: Face) -> np.ndarray:
    check_characters(face)
    try:
        glyphs = capitals(path, PROOF_SIZE, 0, face.font_index, face.axes)
    except (OSError, Image.DecompressionBombError) as error:
        raise InputError(f"FreeType cannot draw it ({error})", "unreadable") from error
    check_shapes(glyphs)
    return glyphs


def _row(file: str, face: Face, name: str) -> Row:
    return {
        "file": file,
        "family": face.family,
        "style": face.style,
        "status": "ok",
        "reason": "",
        "face": name,
        "font_index": face.font_index,
        "axes": face.axes,
        "lowercase": face.characters.issuperset(string.ascii_lowercase),
        "design": "",
    }


def _refused_file(file: str, error: InputError) -> Row:
    return _row(file, Face("", "", 0, "", frozenset()), file) | {"status": error.code, "reason": str(error)}
