"""Same and different pairs of unlike letters (thesis, 2.4.1)."""

import numpy as np
import pandas as pd

from typelens.fonts.tables import LETTERS, SPLITS


def make_pairs(split: pd.DataFrame, seed: int) -> pd.DataFrame:
    """All 325 letter pairs of each face, and the same letters again with the second from another face of its set.

    Faces are row numbers of `split`; letters count from A = 0.
    """
    first, second = np.triu_indices(len(LETTERS), k=1)
    parts = []
    for number, name in enumerate(SPLITS):
        rng = np.random.default_rng([seed, number])
        faces = np.flatnonzero(split["split"] == name)
        own = np.repeat(np.arange(len(faces)), len(first))
        other = (own + rng.integers(1, len(faces), len(own))) % len(faces)
        for same, partner in ((True, own), (False, other)):
            columns = {
                "split": pd.Categorical.from_codes(np.full(len(own), number), SPLITS),
                "face_a": faces[own].astype(np.int32),
                "letter_a": np.tile(first, len(faces)).astype(np.int8),
                "face_b": faces[partner].astype(np.int32),
                "letter_b": np.tile(second, len(faces)).astype(np.int8),
                "same": same,
            }
            parts.append(pd.DataFrame(columns))
    return pd.concat(parts, ignore_index=True)
