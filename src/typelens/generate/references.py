"""Which capitals of a test face are shown, and the table of what was drawn from them."""

import zlib
from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from typelens.fonts.glyphs import resize
from typelens.fonts.tables import LETTERS
from typelens.generate.tables import GENERATED, SCORED_SIZE

Drawer = Callable[[np.ndarray, np.ndarray], np.ndarray]  # from references and their letters, to an 8-bit alphabet


def shown_letters(face: str, count: int, seed: int) -> np.ndarray:
    """They depend on the face's name and the seed alone, so every generator is shown the same."""
    return np.sort(np.random.default_rng([seed, zlib.crc32(face.encode())]).permutation(len(LETTERS))[:count])


def complete_faces(draw: Drawer, faces: Sequence[str], glyphs: np.ndarray, references: int, seed: int) -> pd.DataFrame:
    rows = []
    for face, capitals in zip(faces, glyphs, strict=True):
        shown = shown_letters(face, references, seed)
        drawn = resize(draw(capitals[shown], shown)[None], SCORED_SIZE)
        rows.append((face, "".join(LETTERS[i] for i in shown), drawn.tobytes()))
    return GENERATED.of(rows)
