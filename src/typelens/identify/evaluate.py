"""Identification accuracy on families that the model never saw."""

import numpy as np
import pandas as pd
import torch

from typelens.device import to_numpy
from typelens.identify.models import PairModel, glyph_batches
from typelens.progress import progress

PAIRS_AT_ONCE = 16_384


def evaluate_identifier(
    model: PairModel, glyphs: np.ndarray, pairs: pd.DataFrame
) -> tuple[pd.DataFrame, dict[str, float]]:
    """The scored test pairs and a summary. The threshold comes from the validation pairs alone."""
    validation, test = (pairs[pairs["split"] == name] for name in ("validation", "test"))
    threshold = best_threshold(score_pairs(model, glyphs, validation), validation["same"].to_numpy())
    scores = score_pairs(model, glyphs, test)
    test = test.assign(score=scores, predicted=scores > threshold)
    return test, {"threshold": threshold, "accuracy": float((test["predicted"] == test["same"]).mean())}


@torch.inference_mode()
def score_pairs(model: PairModel, glyphs: np.ndarray, pairs: pd.DataFrame) -> np.ndarray:
    """Each glyph is encoded once, however many pairs it is in."""
    faces, places = np.unique(pairs[["face_a", "face_b"]].to_numpy(), return_inverse=True)
    tokens = torch.cat([model(batch) for batch in progress(glyph_batches(glyphs[faces]), "encoding glyphs")])
    rows = torch.tensor(places * glyphs.shape[1] + pairs[["letter_a", "letter_b"]].to_numpy())
    return to_numpy(torch.cat([model.score(*tokens[part].unbind(1)) for part in rows.split(PAIRS_AT_ONCE)]))


def best_threshold(scores: np.ndarray, same: np.ndarray) -> float:
    """The value above which calling a pair the same is right most often."""
    values, places = np.unique(scores.astype(np.float64), return_inverse=True)
    gains = np.cumsum(np.bincount(places, np.where(same, -1, 1)))
    edges = np.concatenate([[values[0] - 1], (values[:-1] + values[1:]) / 2, [values[-1] + 1]])
    return float(edges[np.argmax([0, *gains])])
