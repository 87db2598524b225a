"""Representative types of a style modality, by k-means (thesis, 4.5.1), and how well each k fits."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import fcluster, ward
from sklearn import metrics
from sklearn.cluster import KMeans

from typelens.trends.naming import name_vector
from typelens.trends.tables import TYPE_FITS, TYPES

RESTARTS = 10
LARGEST_K = 20  # on the curves, unless the chosen one is larger
SEEDS = 5
MAX_COMPARED = 4000  # windows: the silhouette and the tree need all their distances


def find_types(modality: str, vectors: pd.DataFrame, dimensions: Sequence[str], k: int, seed: int) -> pd.DataFrame:
    """At most k types, numbered from 1 by falling size. A type's windows come nearest to its centre first."""
    if vectors.empty:
        return TYPES.of()
    points = np.stack(vectors["vector"].tolist())
    model = _k_means(points, min(k, _distinct(points)), seed)
    order = model.transform(points).min(1).argsort(kind="stable")
    rows = []
    for number, label in enumerate(pd.Series(model.labels_).value_counts().index, 1):
        centre, members = model.cluster_centers_[label], vectors["window"].iloc[order[model.labels_[order] == label]]
        rows.append((number, name_vector(modality, centre, dimensions), centre, members.tolist()))
    return TYPES.of(rows)


def fit_of_each_k(vectors: pd.DataFrame, chosen: int, seed: int) -> pd.DataFrame:
    """`agreement` with Ward's agglomerative clustering and `stability` between seeds are adjusted Rand indices."""
    points = np.array(vectors["vector"].tolist())
    if len(points) < 3:
        return TYPE_FITS.of()
    sample = np.random.default_rng(seed).permutation(len(points))[:MAX_COMPARED]
    distances, tree = metrics.pairwise_distances(points[sample]), ward(points[sample])
    distinct = _distinct(points)
    chosen, rows = min(chosen, distinct), []
    for k in range(2, min(max(LARGEST_K, chosen), distinct, len(sample) - 1) + 1):
        runs = [_k_means(points, k, (seed + run) % 2**32).labels_ for run in range(SEEDS if k == chosen else 1)]
        labels, stability = runs[0], [metrics.adjusted_rand_score(*pair) for pair in combinations(runs, 2)]
        rows.append(
            (
                k,
                metrics.silhouette_score(distances, labels[sample], metric="precomputed"),
                metrics.calinski_harabasz_score(points, labels),
                metrics.davies_bouldin_score(points, labels),
                metrics.adjusted_rand_score(labels[sample], fcluster(tree, k, "maxclust")),
                np.mean(stability) if stability else np.nan,
            )
        )
    return TYPE_FITS.of(rows)


def _k_means(points: np.ndarray, k: int, seed: int) -> KMeans:
    return KMeans(k, n_init=RESTARTS, random_state=seed).fit(points)


def _distinct(points: np.ndarray) -> int:
    return len(np.unique(points.round(4), axis=0))
