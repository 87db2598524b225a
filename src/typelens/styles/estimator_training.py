"""Trains the font style estimator on synthetic words, and turns it into 8-bit ONNX."""

from pathlib import Path

import numpy as np
import pandas as pd
import torch
from torch import nn
from torch.nn import functional

from typelens.artifacts import Notes
from typelens.config.schema import Estimator
from typelens.layout import SHIPPED_ENCODER
from typelens.quantise import convolutions_rounded, traced, write_network
from typelens.styles.estimator import VIEW_HEIGHT, VIEW_WIDTH, views
from typelens.styles.estimator_nets import EncoderEstimator, ResnetEstimator
from typelens.styles.font_classes import CATEGORY_CLASSES
from typelens.styles.tables import FONT_CLASSES
from typelens.synth.words import WordSource
from typelens.tensors import tensor
from typelens.training import Run, fit

LABEL_SMOOTHING = 0.1  # the classes shade into each other
CATEGORY_WEIGHT = 0.5
CATEGORY_OUTPUTS = [FONT_CLASSES.index(name) for name in CATEGORY_CLASSES.values()]
UNKNOWN = -100  # what cross_entropy ignores
RANGE_BATCHES, RANGE_WORDS = 16, 16  # views that set the range of the 8-bit activations


def new_estimator(network: str, words: WordSource, settings: Estimator, seed: int) -> nn.Module:
    torch.manual_seed(seed)
    if network == "resnet18":
        return ResnetEstimator(settings.pretrained)
    samples = _lessons(words, RANGE_BATCHES * RANGE_WORDS, np.random.default_rng(seed))[0]
    return EncoderEstimator(SHIPPED_ENCODER, torch.tensor(samples))


def train_estimator(model: nn.Module, words: WordSource, settings: Estimator, run: Run) -> pd.DataFrame:
    """A second loss keeps a Hybrid face's Serif and Sans-Serif outputs in the order of its category.

    The loss is told how often each class comes, so the network itself takes them as equally likely.
    """
    shares = pd.Series(words.shares, words.classes).reindex(FONT_CLASSES, fill_value=1)
    prior = tensor(np.log(shares.to_numpy(np.float32)))

    def batch_loss(rng: np.random.Generator) -> torch.Tensor:
        batch, classes, categories = map(tensor, _lessons(words, settings.batch, rng))
        logits = model(batch)
        by_class = functional.cross_entropy(logits + prior, classes, reduction="none", label_smoothing=LABEL_SMOOTHING)
        by_category = functional.cross_entropy(logits[:, CATEGORY_OUTPUTS], categories, reduction="none")
        return (by_class + CATEGORY_WEIGHT * by_category).mean()

    return fit(model, batch_loss, settings, run)


def export_estimator(path: Path, model: nn.Module, words: WordSource, notes: Notes, seed: int) -> None:
    rng = np.random.default_rng(seed)
    batches = [_lessons(words, RANGE_WORDS, rng)[0] for _ in range(RANGE_BATCHES)]
    network = traced(model.eval(), "views", (2, VIEW_HEIGHT, VIEW_WIDTH), free_axes=1)
    write_network(
        path, convolutions_rounded(network, batches), notes | {"families": sorted(set(words.faces["family"]))}
    )


def _lessons(words: WordSource, count: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    pictures, classes, categories = zip(*(words.lesson(rng) for _ in range(count)), strict=True)
    known = list(CATEGORY_CLASSES)
    return (
        np.stack([rng.choice(views(picture)) for picture in pictures]),
        np.array([FONT_CLASSES.index(name) for name in classes]),
        np.array([known.index(name) if name in known else UNKNOWN for name in categories]),
    )
