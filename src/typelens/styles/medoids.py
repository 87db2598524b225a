"""k-medoids under dynamic time warping, in time and memory that grow with the number of paths, not its square."""

from collections.abc import Sequence

import numpy as np
from dtaidistance import dtw_ndim
from kmedoids import fasterpam

SAMPLE = 600  # paths whose distances to each other are all computed
ROUNDS = 6
NEAR, FAR = 3, 2  # candidates a round for each medoid
NEIGHBOURHOOD = 0.15  # the share of a medoid's paths, nearest first, that its near candidates come from


def k_medoids(paths: Sequence[np.ndarray], k: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The places of at most k unlike medoids, and which of them is nearest to each path.

    FasterPAM on a sample gives a start. Its swaps then go on, judged on every path, but among a few candidates:
    paths near a medoid, which may centre it better, and paths far from all, which a sample tends to miss.
    """
    rng = np.random.default_rng(seed)
    medoids = np.array(list({path.tobytes(): place for place, path in enumerate(paths)}.values()))
    if len(medoids) > k:
        sample = np.sort(rng.permutation(len(paths))[: max(SAMPLE, 2 * k)])
        among = dtw_ndim.distance_matrix_fast([paths[place] for place in sample], parallel=False)
        medoids = sample[fasterpam(among, k, init="build", n_cpu=1).medoids]
        if len(sample) < len(paths):
            medoids = _improved(paths, np.resize(medoids, k), rng)  # FasterPAM gives fewer if the sample is all alike
    medoids = np.sort(medoids)
    used, nearest = np.unique(_distances(paths, medoids).argmin(0), return_inverse=True)
    return medoids[used], nearest


def _improved(paths: Sequence[np.ndarray], medoids: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    distances = _distances(paths, medoids)
    without = _without_each(distances)
    for _ in range(ROUNDS):
        candidates = _candidates(distances, rng)
        for candidate, own in zip(candidates, _distances(paths, candidates), strict=True):
            costs = np.minimum(without, own).sum(1)
            if costs.min() < distances.min(0).sum():
                medoids[costs.argmin()], distances[costs.argmin()] = candidate, own
                without = _without_each(distances)
    return medoids


def _without_each(distances: np.ndarray) -> np.ndarray:
    """(medoid, path): how far the path would be from the medoids if that one were gone."""
    return np.array([np.delete(distances, gone, 0).min(0, initial=np.inf) for gone in range(len(distances))])


def _candidates(distances: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    nearest, gaps = distances.argmin(0), distances.min(0) + 1e-12
    chosen = [rng.choice(len(gaps), FAR * len(distances), p=gaps / gaps.sum())]
    for medoid in np.unique(nearest):
        members = np.flatnonzero(nearest == medoid)
        closest = members[gaps[members].argsort(kind="stable")]
        chosen.append(rng.choice(closest[: 4 * NEAR + int(NEIGHBOURHOOD * len(members))], NEAR))
    return np.unique(np.concatenate(chosen))


def _distances(paths: Sequence[np.ndarray], places: np.ndarray) -> np.ndarray:
    """(place, path)"""
    both = [*(paths[place] for place in places), *paths]
    block = (0, len(places)), (len(places), len(both))
    flat = dtw_ndim.distance_matrix_fast(both, block=block, compact=True, parallel=False)
    return np.asarray(flat).reshape(len(places), len(paths))
