"""The catalogue: a row for each face, or for each file that is refused."""

import hashlib
import logging
import string
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from PIL import Image

from typelens.config.schema import Glyphs
from typelens.errors import InputError
from typelens.fonts.checks import check_characters, check_shapes
from typelens.fonts.faces import Face, read_faces
from typelens.fonts.isolation import map_apart
from typelens.fonts.raster import capitals
from typelens.fonts.tables import FACES, GLYPHS
from typelens.progress import progress

PROOF = Glyphs()  # how every face is drawn to be checked; as the default, so that it is seldom drawn twice
Row = dict[str, Any]
Details = Callable[[Row, np.ndarray], Row]
log = logging.getLogger(__name__)


def catalog_faces(folder: Path, files: Sequence[str], workers: int = 1) -> pd.DataFrame:
    return FACES.of(_rows(partial(describe, folder), files, workers))


def catalog_and_glyphs(
    folder: Path, files: Sequence[str], settings: Glyphs, workers: int = 1
) -> tuple[pd.DataFrame, pd.DataFrame]:
    rows = _rows(partial(describe, folder, details=partial(_pixels, folder, settings)), files, workers)
    return FACES.of(rows), GLYPHS.of(row for row in rows if row["status"] == "ok")


def _rows(work: Callable[[str], list[Row]], files: Sequence[str], workers: int) -> list[Row]:
    described = progress(map_apart(work, files, workers), "cataloguing", len(files))
    return [row for file, rows in zip(files, described, strict=True) for row in rows or [crashed(file)]]


def _pixels(folder: Path, settings: Glyphs, row: Row, glyphs: np.ndarray) -> Row:
    if settings != PROOF:
        glyphs = capitals(folder / row["file"], settings.size, settings.margin, row["font_index"], row["axes"])
    return {"pixels": glyphs.tobytes()}


def warn_of_refusals(catalog: pd.DataFrame) -> None:
    for row in catalog[catalog["status"] != "ok"].itertuples():
        log.warning("left out %s: %s", row.face, row.reason)


def describe(folder: Path, file: str, details: Details = lambda *_: {}) -> list[Row]:
    """The rows of one file. Each usable face also gets what `details` makes of its row and its capitals."""
    try:
        faces = read_faces(folder / file)
    except InputError as error:
        return [_refused_file(file, error)]
    rows = []
    for number, face in enumerate(faces):
        row = _row(file, face, f"{file}#{number}" if len(faces) > 1 else file)
        try:
            check_characters(face)
            check_shapes(proof := capitals(folder / file, PROOF.size, PROOF.margin, face.font_index, face.axes))
            row |= {"design": hashlib.sha256(proof.tobytes()).hexdigest()[:16], **details(row, proof)}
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
