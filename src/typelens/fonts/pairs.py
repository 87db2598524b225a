"""Same and different pairs of unlike letters (thesis, 2.4.1)."""

import numpy as np
import pandas as pd

from typelens.fonts.tables import LETTERS, SPLITS

FIRST, SECOND = np.triu_indices(len(LETTERS), k=1)


def make_pairs(split: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Faces are row numbers of `split`; letters count from A = 0."""
    parts = [
        pairs_among(np.flatnonzero(split["split"] == name), np.random.default_rng([seed, number]))
        for number, name in enumerate(SPLITS)
    ]
    sets = np.repeat(np.arange(len(SPLITS)), list(map(len, parts)))
    return pd.concat(parts, ignore_index=True).assign(split=pd.Categorical.from_codes(sets, SPLITS))


def pairs_among(faces: np.ndarray, rng: np.random.Generator) -> pd.DataFrame:
    """All 325 letter pairs of each face, and the same letters again with the second from any other of these faces."""
    own = np.repeat(np.arange(len(faces)), len(FIRST))
    other = (own + rng.integers(1, len(faces), len(own))) % len(faces)
    columns = {
        "face_a": faces[np.tile(own, 2)].astype(np.int32),
        "letter_a": np.tile(FIRST, 2 * len(faces)).astype(np.int8),
        "face_b": faces[np.concatenate([own, other])].astype(np.int32),
        "letter_b": np.tile(SECOND, 2 * len(faces)).astype(np.int8),
        "same": np.repeat([True, False], len(own)),
    }
    return pd.DataFrame(columns)


def hard_negatives(faces: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Different pairs from two faces of one family. Faces are numbered by the index of `faces`."""
    rng = np.random.default_rng(seed)
    families = [members.to_numpy() for members in faces.groupby("family").groups.values() if len(members) > 1]
    pairs = pd.concat([pairs_among(members, rng) for members in families] or [pairs_among(np.arange(0), rng)])
    return pairs[~pairs["same"]].reset_index(drop=True)
