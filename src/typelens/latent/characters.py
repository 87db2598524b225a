"""Garfinkiel's data: 62 characters of a font at 32 px, and a draw of fonts and held-out characters."""

import string
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from PIL import Image

from typelens.config.schema import Garfinkiel
from typelens.errors import InputError
from typelens.fonts.raster import OVERSAMPLING, centred, ink, open_font
from typelens.fonts.sampling import varied_faces
from typelens.fonts.tables import LEFT_OUT

CHARACTERS = string.ascii_uppercase + string.ascii_lowercase + string.digits
SIZE = 32  # pixels
HELD_OUT = 12  # characters a font


@dataclass(frozen=True)
class Draw:
    faces: pd.DataFrame  # the learned fonts, then the unseen ones
    pictures: np.ndarray  # (face, character, y, x)
    held_out: np.ndarray  # (learned face, character)


def characters(path: Path, font_index: int = 0, axes: str = "") -> np.ndarray:
    """Each centred, all at the one size that lets the largest fit."""
    font = open_font(path, 2 * OVERSAMPLING * SIZE, font_index, axes)
    drawn = [ink(font, character) or Image.new("L", (1, 1)) for character in CHARACTERS]
    scale = SIZE / max(max(one.size) for one in drawn)
    return centred(drawn, SIZE, [scale] * len(drawn))


def candidates(faces: pd.DataFrame, settings: Garfinkiel, encoder_families: Collection[str]) -> pd.DataFrame:
    """Faces with both cases; only those new to the encoder, if there are enough, so that the comparison is fair."""
    needed = settings.fonts + settings.unseen
    faces = faces[faces["lowercase"] & (faces["split"] != LEFT_OUT)]
    if (found := faces["family"].nunique()) < needed:
        raise InputError(f"it needs {needed} families with small letters, and there are {found}", "too_few_fonts")
    new = faces[~faces["family"].isin(encoder_families)]
    return new if new["family"].nunique() >= needed else faces


def draw_fonts(folder: Path, faces: pd.DataFrame, settings: Garfinkiel, rng: np.random.Generator) -> Draw:
    chosen = varied_faces(faces, settings.fonts + settings.unseen, rng).reset_index(drop=True)
    pictures = np.stack([characters(folder / face.file, face.font_index, face.axes) for face in chosen.itertuples()])
    held_out = rng.permuted(np.tile(np.arange(len(CHARACTERS)) < HELD_OUT, (settings.fonts, 1)), axis=1)
    return Draw(chosen, pictures, held_out)
