"""The two-stream CNN on binary capitals, and its cross-validation (thesis, chapter 2)."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from torch import nn

from typelens.artifacts import Notes, Tensors
from typelens.config.schema import TwoStream
from typelens.fonts.duplicates import MIN_OVERLAP, overlaps
from typelens.fonts.glyphs import stack_faces
from typelens.fonts.pairs import make_pairs, pairs_among
from typelens.fonts.split import fold_of
from typelens.identify.evaluate import evaluate_identifier, judged
from typelens.identify.models import PairClassifier
from typelens.training import load_weights

TWO_STREAM = Tensors("two_stream", 1)


class Stream(nn.Sequential):
    """Four 3×3 convolutions and two poolings."""

    def __init__(self, size: int, width: int, dropout: float) -> None:
        def stage(inputs: int, outputs: int) -> list[nn.Module]:
            # Pooling before the second ReLU gives the same values from a quarter of the work.
            first, second = nn.Conv2d(inputs, outputs, 3), nn.Conv2d(outputs, outputs, 3)
            return [first, nn.ReLU(inplace=True), second, nn.MaxPool2d(2), nn.ReLU(inplace=True)]

        super().__init__(*stage(1, width), nn.Dropout(dropout), *stage(width, 2 * width), nn.Flatten())
        self.num_features = 2 * width * (((size - 4) // 2 - 4) // 2) ** 2


def build_two_stream(settings: TwoStream) -> PairClassifier:
    stream = Stream(settings.size, settings.width, settings.dropout)
    model = PairClassifier(stream, hidden=(settings.hidden, settings.hidden // 2), dropout=settings.dropout)
    return model.to(memory_format=torch.channels_last)


def evaluate_folds(
    models: Sequence[Path], glyphs: np.ndarray, split: pd.DataFrame, second: pd.DataFrame, seed: int
) -> tuple[pd.DataFrame, Notes]:
    """Every fold's scores on the one test set; in the notes, its figures there and on a second collection."""
    parts, folds, is_twin = [], [], np.zeros(0, bool)
    if len(second):
        second_glyphs = stack_faces(second, second["face"])
        is_twin = overlaps(second_glyphs, glyphs)[:, split["split"] != "test"].max(1) >= MIN_OVERLAP
    for fold, path in enumerate(models):
        weights, notes = TWO_STREAM.read(path)
        count = notes.pop("weights")
        load_weights(model := build_two_stream(settings := TwoStream(**notes)), weights)
        faces = fold_of(split, fold, settings.folds, seed)
        scores, summary = evaluate_identifier(model, glyphs, faces, make_pairs(faces, seed), seed)
        if (~is_twin).sum() > 1:
            pairs = pairs_among(np.flatnonzero(~is_twin), np.random.default_rng(seed))
            summary["second"] = judged(model, second_glyphs, second, pairs, summary["threshold"])[1]
        parts.append(scores.assign(fold=fold))
        folds.append(summary)
    twins = second.loc[is_twin, "face"].tolist()
    return pd.concat(parts), {"folds": folds, "weights": count, "steps": settings.steps, "second_twins": twins}
