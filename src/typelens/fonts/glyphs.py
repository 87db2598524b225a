"""The capitals of every usable face, packed a row a face."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path

import cv2
import numpy as np
import pandas as pd
from PIL import Image

from typelens.artifacts import Table, unpack_squares
from typelens.config.schema import Glyphs
from typelens.errors import InputError
from typelens.fonts.raster import capitals
from typelens.fonts.tables import GLYPHS, LETTERS
from typelens.progress import progress


def render_glyphs(folder: Path, faces: pd.DataFrame, settings: Glyphs) -> pd.DataFrame:
    usable = faces[faces["status"] == "ok"]
    rows = []
    for row in progress(usable.itertuples(), "rasterising", len(usable)):
        try:
            glyphs = capitals(folder / row.file, settings.size, settings.margin, row.font_index, row.axes)
        except (OSError, Image.DecompressionBombError) as error:
            raise InputError(f"FreeType cannot draw {row.face} at {settings.size} px ({error}): remove it") from error
        rows.append((row.face, glyphs.tobytes()))
    return GLYPHS.of(rows)


def render_binary_glyphs(folder: Path, faces: pd.DataFrame, size: int) -> pd.DataFrame:
    """Black and white, cut at half of each glyph's darkest ink so that hairlines survive."""
    rows = render_glyphs(folder, faces, Glyphs.model_construct(size=size)).merge(faces[["face", "family"]])
    pictures = (unpack_squares([cell], len(LETTERS))[0] for cell in rows["pixels"])
    return rows.assign(pixels=[bytes(np.uint8(255) * (own > own.max((1, 2), keepdims=True) // 2)) for own in pictures])


def stack_faces(packed: pd.DataFrame, faces: Iterable[str]) -> np.ndarray:
    """The pictures of these faces, in this order, as (face, letter, y, x)."""
    return unpack_squares(packed.set_index("face").loc[list(faces), "pixels"], len(LETTERS))


def read_glyphs(shards: Iterable[Path], faces: pd.DataFrame, table: Table = GLYPHS) -> np.ndarray:
    """As `stack_faces`. Beside the result, only a few faces are held at a time."""
    glyphs, wanted = None, dict(faces.groupby("face").indices)
    for rows in chain.from_iterable(map(table.parts, shards)):
        for face, pixels in zip(rows["face"], rows["pixels"], strict=True):
            if face in wanted:
                [own] = unpack_squares([pixels], len(LETTERS))
                glyphs = np.zeros((len(faces), *own.shape), np.uint8) if glyphs is None else glyphs
                glyphs[wanted.pop(face)] = own
    if glyphs is None or wanted:
        raise LookupError(f"no shard holds the faces {list(wanted)[:3]}")
    return glyphs


def resize(pictures: np.ndarray, size: int) -> np.ndarray:
    """Square pictures (face, letter, y, x) at another size."""
    if pictures.shape[-1] == size:
        return pictures
    method = cv2.INTER_AREA if size < pictures.shape[-1] else cv2.INTER_LINEAR
    resized = np.empty((*pictures.shape[:2], size, size), np.uint8)
    for at in np.ndindex(pictures.shape[:2]):
        resized[at] = cv2.resize(pictures[at], (size, size), interpolation=method)
    return resized
