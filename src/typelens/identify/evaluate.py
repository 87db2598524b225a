"""Identification accuracy on families that the model never saw."""

from typing import Protocol

import numpy as np
import pandas as pd

from typelens.artifacts import Notes
from typelens.fonts.pairs import hard_negatives
from typelens.intervals import grouped_interval

PAIRS_AT_ONCE = 16_384


class Comparer(Protocol):
    def encode(self, glyphs: np.ndarray) -> np.ndarray:
        """A row for each glyph (…, y, x)."""

    def compare(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """Higher where two rows are more likely of one font."""


def evaluate_identifier(
    model: Comparer, glyphs: np.ndarray, split: pd.DataFrame, pairs: pd.DataFrame, seed: int
) -> tuple[pd.DataFrame, Notes]:
    """The scored test pairs and a summary. The threshold comes from the validation pairs alone."""
    validation = pairs[pairs["split"] == "validation"]
    threshold = best_threshold(score_pairs(model, glyphs, validation), validation["same"].to_numpy())
    test, hard = pairs[pairs["split"] == "test"], hard_negatives(split[split["split"] == "test"], seed)
    scores = score_pairs(model, glyphs, pd.concat([test, hard]))
    test = test.assign(score=scores[: len(test)], predicted=scores[: len(test)] > threshold)
    hard = hard.assign(predicted=scores[len(test) :] > threshold)
    notes = {
        "threshold": threshold,
        **accuracy_of(test, split),
        "hard": accuracy_of(hard, split) if len(hard) else None,
    }
    return test, notes


def judged(
    model: Comparer, glyphs: np.ndarray, faces: pd.DataFrame, pairs: pd.DataFrame, threshold: float
) -> tuple[pd.DataFrame, Notes]:
    pairs = pairs.assign(predicted=score_pairs(model, glyphs, pairs) > threshold)
    return pairs, accuracy_of(pairs, faces)


def score_pairs(model: Comparer, glyphs: np.ndarray, pairs: pd.DataFrame) -> np.ndarray:
    """Each glyph is encoded once, however many pairs it is in."""
    faces, places = np.unique(pairs[["face_a", "face_b"]].to_numpy(), return_inverse=True)
    rows = places * glyphs.shape[1] + pairs[["letter_a", "letter_b"]].to_numpy()
    return compare_rows(model, model.encode(glyphs[faces]), rows)


def compare_rows(model: Comparer, encoded: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Scores for pairs (pair, 2) of row numbers, in bounded memory."""
    parts = np.array_split(rows, 1 + len(rows) // PAIRS_AT_ONCE)
    return np.concatenate([model.compare(encoded[part[:, 0]], encoded[part[:, 1]]) for part in parts])


def accuracy_of(pairs: pd.DataFrame, faces: pd.DataFrame) -> Notes:
    right = (pairs["predicted"] == pairs["same"]).to_numpy()
    return {
        "accuracy": float(right.mean()),
        "interval": family_interval(right, pairs, faces),
        "pairs": len(pairs),
        "faces": pairs["face_a"].nunique(),
        "families": faces["family"].iloc[pairs["face_a"].unique()].nunique(),
    }


def family_interval(values: np.ndarray, pairs: pd.DataFrame, faces: pd.DataFrame) -> list[float]:
    """The 95% interval of a mean over pairs, by resampling the families of their first letters."""
    return grouped_interval(values, pd.factorize(faces["family"])[0][pairs["face_a"]])


def best_threshold(scores: np.ndarray, same: np.ndarray) -> float:
    """The value above which calling a pair the same is right most often."""
    values, places = np.unique(scores.astype(np.float64), return_inverse=True)
    gains = np.cumsum(np.bincount(places, np.where(same, -1, 1)))
    edges = np.concatenate([[values[0] - 1], (values[:-1] + values[1:]) / 2, [values[-1] + 1]])
    return float(edges[np.argmax([0, *gains])])
