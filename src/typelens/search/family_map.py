"""A grid of the collection's families, with alike ones together."""

import math

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist
from sklearn.manifold import TSNE

from typelens.search.tables import MAP

MAX_FAMILIES = 1536
MAP_COLUMNS = 24
NEAREST = 3


def lay_out(faces: pd.DataFrame, seed: int) -> pd.DataFrame:
    """One face a family, each in the grid cell nearest its t-SNE place; `nearest` holds row numbers of the result."""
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
