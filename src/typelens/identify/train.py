"""Trains an identifier on the listed training pairs."""

import numpy as np
import pandas as pd
import torch

from typelens.config.schema import Identifier
from typelens.device import tensor
from typelens.identify.models import PairModel, build_identifier
from typelens.training import Run, fit


def train_identifier(
    glyphs: np.ndarray, pairs: pd.DataFrame, settings: Identifier, run: Run
) -> tuple[PairModel, pd.DataFrame]:
    torch.manual_seed(run.seed)
    model = build_identifier(settings.method, settings.backbone, glyphs.shape[-1], pretrained=True)
    used = pairs[(pairs["split"] == "train") & (pairs["same"] | model.trains_on_different_pairs)]
    faces, letters = used[["face_a", "face_b"]].to_numpy().T, used[["letter_a", "letter_b"]].to_numpy().T

    def batch_loss(rng: np.random.Generator) -> torch.Tensor:
        rows = rng.integers(len(used), size=settings.batch)
        a, b = model(glyphs[faces[:, rows].ravel(), letters[:, rows].ravel()]).chunk(2)
        return model.loss(a, b, *tensor(faces[:, rows]))

    return model, fit(model, batch_loss, settings, run)
