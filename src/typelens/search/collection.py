"""The collection as a whole: where each face lies, and which capitals do not fit their own font."""

import numpy as np
import pandas as pd

from typelens.artifacts import unpack_squares
from typelens.encoder.model import FontEncoder, styles, unit
from typelens.fonts.tables import LETTERS
from typelens.progress import progress
from typelens.search.tables import EMBEDDINGS

MIN_FACE_ODDS = 1.0  # in a face whose capitals do not resemble each other, no one of them is the odd one


def embed_faces(encoder: FontEncoder, packed: pd.DataFrame) -> pd.DataFrame:
    """A face's `vector` is the mean style of its capitals. A capital's `fit` is its median log odds with the others."""
    rows = []
    for face in progress(packed.itertuples(), "embedding faces", len(packed)):
        encoded = encoder.encode(unpack_squares([face.pixels], len(LETTERS)))
        odds = encoder.compare(encoded[:, None], encoded)[~np.eye(len(LETTERS), dtype=bool)].reshape(len(LETTERS), -1)
        rows.append((face.face, unit(styles(encoded).sum(0)), np.median(odds, 1).astype(np.float32)))
    return EMBEDDINGS.of(rows)


def misfits(embeddings: pd.DataFrame) -> pd.DataFrame:
    """(face, letter, odds) of the capitals that the encoder takes for another font's, the oddest first."""
    fit = np.stack(embeddings["fit"])
    faces, letters = np.nonzero((fit < 0) & (np.median(fit, 1, keepdims=True) > MIN_FACE_ODDS))
    found = {"face": embeddings["face"].to_numpy()[faces], "letter": letters, "odds": fit[faces, letters]}
    return pd.DataFrame(found).sort_values("odds", kind="stable", ignore_index=True)
