"""The catalogue: a row for each face, or for each file that is refused."""

import hashlib
import logging
import string
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
from PIL import Image

from typelens.errors import InputError
from typelens.fonts.checks import check_characters, check_shapes
from typelens.fonts.faces import Face, read_faces
from typelens.fonts.isolation import map_apart
from typelens.fonts.raster import capitals
from typelens.fonts.tables import FACES
from typelens.progress import progress

PROOF_SIZE = 32  # pixels: enough to tell empty, repeated and barred glyphs
Row = dict[str, Any]
log = logging.getLogger(__name__)


def catalog_faces(folder: Path, files: Sequence[str], workers: int = 1) -> pd.DataFrame:
    described = progress(map_apart(partial(describe, folder), files, workers), "cataloguing", len(files))
    return FACES.of(row for file, rows in zip(files, described, strict=True) for row in rows or [crashed(file)])


def warn_of_refusals(catalog: pd.DataFrame) -> None:
    for row in catalog[catalog["status"] != "ok"].itertuples():
        log.warning("left out %s: %s", row.face, row.reason)


def describe(folder: Path, file: str, details: Callable[[Row], Row] = lambda _: {}) -> list[Row]:
    """The rows of one file. Each usable face also gets what `details` finds, which may draw with it."""
    try:
        faces = read_faces(folder / file)
    except InputError as error:
        return [_refused_file(file, error)]
    rows = []
    for number, face in enumerate(faces):
        row = _row(file, face, f"{file}#{number}" if len(faces) > 1 else file)
        try:
            check_characters(face)
            check_shapes(proof := capitals(folder / file, PROOF_SIZE, 0, face.font_index, face.axes))
            row |= {"design": hashlib.sha256(proof.tobytes()).hexdigest()[:16], **details(row)}
        except InputError as error:
            row |= {"status": error.code, "reason": str(error)}
        except (OSError, Image.DecompressionBombError) as error:
            row |= {"status": "unreadable", "reason": f"FreeType cannot draw it ({error})"}
        rows.append(row)
    return rows


def crashed(file: str) -> Row:
    return _refused_file(file, InputError("it crashes FreeType", "unreadable"))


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
