"""Trains a generator to draw some capitals of a face from others."""

import numpy as np
import pandas as pd
import torch

from typelens.config.schema import Generator
from typelens.fonts.glyphs import resize
from typelens.generate.base import GeneratorNet
from typelens.generate.losses import ORIGINAL_LOSSES, WEIGHT_MAPS, l1
from typelens.generate.models import Recipe
from typelens.tensors import tensor, unit_tensor
from typelens.training import Run, fit

TARGETS = 6  # letters drawn for each face in a step, which share the cost of encoding its references


def train_generator(
    glyphs: np.ndarray, attention: np.ndarray, recipe: Recipe, settings: Generator, run: Run
) -> tuple[GeneratorNet, pd.DataFrame]:
    """With one seed, every loss starts from the same weights, and every model sees the same batches."""
    torch.manual_seed(run.seed)
    model = recipe.build()
    glyphs = resize(glyphs, model.size)
    alphabets = np.tile(np.arange(glyphs.shape[1]), (settings.batch, 1))

    def batch_loss(rng: np.random.Generator) -> torch.Tensor:
        faces = rng.integers(len(glyphs), size=(settings.batch, 1))
        shown, others = np.split(rng.permuted(alphabets, axis=1), [recipe.references], axis=1)
        targets = others[:, :TARGETS]
        real = unit_tensor(glyphs[faces, targets])
        drawn, penalty = model(unit_tensor(glyphs[faces, shown]), tensor(shown), tensor(targets))
        if weight_map := WEIGHT_MAPS.get(recipe.loss):
            return l1(drawn, real, weight_map(real, attention[faces, targets], rng) + settings.alpha) + penalty
        return (l1 if recipe.loss == "l1" else ORIGINAL_LOSSES[recipe.model])(drawn, real) + penalty

    return model, fit(model, batch_loss, settings, run)
