"""Times the motion clustering on synthetic trajectories, and sets its cost beside that of PAM on all distances.

Usage: motion_scale.py SCALE [pam]. At scale 1 each duration group is as large as in the thesis: 20,228 in all.
"""

import resource
import sys
import time
from itertools import pairwise

import numpy as np
import pandas as pd
from dtaidistance import dtw_ndim
from kmedoids import fastpam1

from typelens.config.schema import Motion
from typelens.styles.motions import find_motions
from typelens.styles.tables import TRAJECTORIES
from typelens.styles.trajectories import POINTS_A_SECOND, resized

GROUP_SIZES = (5107, 4423, 3581, 2744, 1658, 1742, 973)


def any_path(seconds: float, height: float | None, rng: np.random.Generator) -> np.ndarray:
    """Half stay. The others slide, sway, grow or turn, a few of them a long way."""
    time = np.linspace(0, 1, 1 + round(seconds * POINTS_A_SECOND))
    eased, (slides, sways, grows, turns) = time ** rng.lognormal(0, 0.6), rng.random(4) < (0.3, 0.08, 0.15, 0.06)
    heading = np.exp(1j * (np.pi / 2 * rng.integers(4) + rng.normal(0, 0.2)))
    centre = heading * rng.lognormal(-2, 0.9) * (slides * eased + sways * np.sin(rng.uniform(3, 15) * time))
    corner = (1 - 1j) * rng.lognormal(-3, 0.5) * np.exp(eased * complex(*rng.normal(0, 0.6, 2) * (grows, turns)))
    points = np.column_stack([centre, centre + corner]).view(float)
    points += rng.normal(0, 0.001, points.shape)
    return (resized(points, height) if height else points).astype(np.float32).ravel()


def main(scale: float, with_pam: bool) -> None:
    rng, settings = np.random.default_rng(1), Motion()
    spans = zip(pairwise(settings.durations), GROUP_SIZES, strict=True)
    seconds = np.concatenate([rng.uniform(*span, round(scale * size)) for span, size in spans])
    words = TRAJECTORIES.of(
        ("v", number, 0, length, any_path(length, settings.word_height, rng)) for number, length in enumerate(seconds)
    )
    started = time.perf_counter()
    motions, found = find_motions(words, settings, seed=0)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**10
    print(f"{len(words):,} trajectories: {time.perf_counter() - started:.1f} s, {peak:.0f} MB")
    if with_pam:
        compare(words.merge(found).merge(motions, on="motion", suffixes=("", "_medoid")), settings.medoids)


def compare(words: pd.DataFrame, k: int) -> None:
    """FastPAM1 makes the very swaps that PAM makes."""
    for shortest, group in words.groupby("shortest"):
        paths, medoids = ([p.reshape(-1, 4).astype(float) for p in group[name]] for name in ("path", "path_medoid"))
        ours = sum(map(dtw_ndim.distance_fast, paths, medoids))
        full = fastpam1(dtw_ndim.distance_matrix_fast(paths), k, init="build").loss
        print(f"from {shortest} s: {len(paths)} trajectories, cost {ours / full - 1:+.2%} of PAM's", flush=True)


if __name__ == "__main__":
    main(float(sys.argv[1]), "pam" in sys.argv)
