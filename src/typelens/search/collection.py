"""The collection as a whole: where each face lies, and which capitals do not fit their own font."""

import math

import numpy as np
import pandas as pd

from typelens.encoder.model import FontEncoder, styles, unit
from typelens.fonts.glyphs import stack_faces
from typelens.fonts.tables import LETTERS
from typelens.progress import progress
from typelens.search.tables import EMBEDDINGS, MAP

MAX_FAMILIES = 1536  # on the map
MAP_COLUMNS = 24
NEAREST = 3
MIN_FACE_ODDS = 1.0  # in a face whose capitals do not resemble each other, no one of them is the odd one


def embed_faces(encoder: FontEncoder, packed: pd.DataFrame) -> pd.DataFrame:
    """A face's `vector` is the mean style of its capitals. A capital's `fit` is its median log odds with the others."""
    rows = []
    for at in progress(range(len(packed)), "embedding faces"):
        face = packed.iloc[[at]]
        encoded = encoder.encode(stack_faces(face, face["face"]))
        odds = encoder.compare(encoded[:, None], encoded)[~np.eye(len(LETTERS), dtype=bool)].reshape(len(LETTERS), -1)
        rows.append((face["face"].item(), unit(styles(encoded).sum(0)), np.median(odds, 1).astype(np.float32)))
    return EMBEDDINGS.of(rows)


def misfits(embeddings: pd.DataFrame) -> pd.DataFrame:
    """(face, letter, odds) of the capitals that the encoder takes for another font's, the oddest first."""
    fit = np.stack(embeddings["fit"])
    faces, letters = np.nonzero((fit < 0) & (np.median(fit, 1, keepdims=True) > MIN_FACE_ODDS))
    found = {"face": embeddings["face"].to_numpy()[faces], "letter": letters, "odds": fit[faces, letters]}
    return pd.DataFrame(found).sort_values("odds", kind="stable", ignore_index=True)


def lay_out(faces: pd.DataFrame, seed: int) -> pd.DataFrame:
    """One face a family, each in the grid cell nearest its t-SNE place; `nearest` holds row numbers of the result."""
    from scipy.optimize import linear_sum_assignment  # with scikit-learn, a second that embedding jobs do not need
    from scipy.spatial.distance import cdist
    from sklearn.manifold import TSNE

    plain_first = faces.sort_values("style", key=lambda style: style.str.casefold() != "regular", kind="stable")
    shown = plain_first.drop_duplicates("family")
    shown = shown.sample(min(len(shown), MAX_FAMILIES), random_state=seed)
    vectors = np.stack(shown["vector"])
    points = TSNE(perplexity=min(30, (len(shown) - 1) / 3), metric="cosine", random_state=seed).fit_transform(vectors)
    columns = min(MAP_COLUMNS, math.ceil(math.sqrt(2 * len(shown))))
    cells = np.column_stack(np.divmod(np.arange(len(shown)), columns))
    spread = points.argsort(0).argsort(0) / len(shown) * cells.max(0)
    placed = linear_sum_assignment(cdist(cells, spread, "sqeuclidean"))[1]
    likeness = vectors[placed] @ vectors[placed].T
    np.fill_diagonal(likeness, -np.inf)
    nearest = (-likeness).argsort(1)[:, : min(NEAREST, len(shown) - 1)]
    return MAP.of(zip(shown["face"].to_numpy()[placed], *cells.T, nearest, strict=True))
