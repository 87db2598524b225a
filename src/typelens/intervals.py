"""Uncertainty of a mean whose values come in groups."""

import numpy as np
import pandas as pd

RESAMPLES = 1000


def grouped_interval(values: np.ndarray, groups: np.ndarray) -> list[float]:
    """The 95% interval, by resampling whole groups."""
    numbers = pd.factorize(groups)[0]
    sums, counts = np.bincount(numbers, values), np.bincount(numbers)
    drawn = np.random.default_rng(0).integers(len(counts), size=(RESAMPLES, len(counts)))
    return np.quantile(sums[drawn].sum(1) / counts[drawn].sum(1), [0.025, 0.975]).tolist()
