"""Trains a generator to draw some capitals of a face from others."""

import numpy as np
import pandas as pd
import torch

from typelens.config.schema import Generator
from typelens.device import tensor, unit_tensor
from typelens.fonts.glyphs import resize
from typelens.generate.losses import LOSSES
from typelens.generate.models import GeneratorModel, build_generator
from typelens.training import Run, fit

TARGETS = 6  # letters drawn for each face in a step, which share the cost of encoding its references


def train_generator(
    glyphs: np.ndarray, attention: np.ndarray, loss: str, settings: Generator, run: Run
) -> tuple[GeneratorModel, pd.DataFrame]:
    """With one seed, every loss starts from the same weights and sees the same batches."""
    torch.manual_seed(run.seed)
    model = build_generator(settings.model)
    glyphs = resize(glyphs, model.size)
    alphabets = np.tile(np.arange(glyphs.shape[1]), (settings.batch, 1))

    def batch_loss(rng: np.random.Generator) -> torch.Tensor:
        faces = rng.integers(len(glyphs), size=(settings.batch, 1))
        shown, others = np.split(rng.permuted(alphabets, axis=1), [settings.references], axis=1)
        targets = others[:, :TARGETS]
        error = model(unit_tensor(glyphs[faces, shown]), tensor(targets)) - unit_tensor(glyphs[faces, targets])
        return LOSSES[loss](error, unit_tensor(resize(attention[faces, targets], model.size)), settings.alpha)

    return model, fit(model, batch_loss, settings, run)
