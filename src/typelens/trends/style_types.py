"""Representative types of a style modality, by k-means (thesis, 4.5.1)."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans

from typelens.trends.tables import TYPES

RESTARTS = 10
WORTH_NAMING = 0.4  # of the strongest part
MAX_NAMED = 3


def find_types(vectors: pd.DataFrame, dimensions: Sequence[str], k: int, seed: int) -> pd.DataFrame:
    """At most k types, numbered from 1 by falling size."""
    if vectors.empty:
        return TYPES.of()
    points = np.stack(vectors["vector"].tolist())
    model = KMeans(min(k, len(np.unique(points.round(4), axis=0))), n_init=RESTARTS, random_state=seed).fit(points)
    rows = []
    for number, label in enumerate(pd.Series(model.labels_).value_counts().index, 1):
        centre, members = model.cluster_centers_[label], vectors.loc[model.labels_ == label, "window"]
        rows.append((number, name_type(centre, dimensions), centre, members.tolist()))
    return TYPES.of(rows)


def name_type(centre: np.ndarray, dimensions: Sequence[str]) -> str:
    """Its strongest parts in order, as "fancy > sans serif". Dimensions of one name count together."""
    parts = pd.Series(centre).groupby(list(dimensions)).sum().nlargest(MAX_NAMED)
    return " > ".join(parts[parts >= WORTH_NAMING * parts.max()].index).replace("_", " ")
