"""Faces that are one design under two names, found by their pixels so that no trained model has a say."""

import numpy as np
import pandas as pd

from typelens.fonts.glyphs import resize
from typelens.fonts.tables import DUPLICATES

SIZE = 32  # pixels
MIN_OVERLAP = 0.95  # above it, Google Fonts has reissues of one design; just below it, unrelated bold sans-serifs
FACES_AT_ONCE = 512


def overlaps(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Shared ink over all ink (Tanimoto), over all the letters, for each face of `a` with each face of `b`."""
    ours, blocks = _as_rows(a), []
    own_ink = np.vecdot(ours, ours)[:, None]
    for start in range(0, len(b), FACES_AT_ONCE):
        shared = ours @ (theirs := _as_rows(b[start : start + FACES_AT_ONCE])).T
        blocks.append(shared / (own_ink + np.vecdot(theirs, theirs) - shared))
    return np.hstack(blocks)


def _as_rows(glyphs: np.ndarray) -> np.ndarray:
    return resize(glyphs, SIZE).reshape(len(glyphs), -1).astype(np.float32)


def near_duplicates(faces: pd.DataFrame, glyphs: np.ndarray) -> pd.DataFrame:
    """Each pair once. Neighbouring weights of one family are meant to be alike, and do not count."""
    glyphs, names, families = resize(glyphs, SIZE), faces["face"].to_numpy(), faces["family"].to_numpy()
    rows = []
    for start in range(0, len(faces), FACES_AT_ONCE):
        block = overlaps(glyphs[start : start + FACES_AT_ONCE], glyphs[start:])
        for a, b in np.argwhere(np.triu(block, 1) >= MIN_OVERLAP) + start:
            if families[a] != families[b]:
                rows.append((names[a], names[b], block[a - start, b - start]))
    return DUPLICATES.of(rows)
