"""Trains an identifier: on all the pairs in a batch, or on the listed pairs one at a time."""

from collections.abc import Callable

import numpy as np
import pandas as pd
import torch
from torch.nn import functional

from typelens.config.schema import PairTraining
from typelens.identify.losses import pair_masks
from typelens.identify.models import Contrastive, PairModel
from typelens.tensors import tensor
from typelens.training import BatchLoss, Run, fit


def train_identifier(
    build: Callable[[], PairModel], glyphs: np.ndarray, pairs: pd.DataFrame, settings: PairTraining, run: Run
) -> tuple[PairModel, pd.DataFrame]:
    torch.manual_seed(run.seed)
    model = build()
    return model, fit(model, pair_loss(model, glyphs, pairs, settings), settings, run)


def pair_loss(model: PairModel, glyphs: np.ndarray, pairs: pd.DataFrame, settings: PairTraining) -> BatchLoss:
    all_pairs = settings.all_pairs or isinstance(model, Contrastive)
    used = pairs[(pairs["split"] == "train") & (pairs["same"] | (not all_pairs))]
    faces, letters = used[["face_a", "face_b"]].to_numpy().T, used[["letter_a", "letter_b"]].to_numpy().T

    def batch_loss(rng: np.random.Generator) -> torch.Tensor:
        rows = rng.integers(len(used), size=settings.batch)
        encoded = model(glyphs[faces[:, rows].ravel(), letters[:, rows].ravel()])
        designs = tensor(faces[:, rows])
        if all_pairs:
            return model.all_pairs_loss(encoded, *pair_masks(designs.flatten()))
        same = (designs[0] == designs[1]).float()
        return functional.binary_cross_entropy_with_logits(model.score(*encoded.chunk(2)), same)

    return batch_loss
