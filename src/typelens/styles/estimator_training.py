"""Trains the font style estimator on synthetic words, and tests it on families that it never saw."""

from typing import Any

import numpy as np
import pandas as pd
import torch
from torch import nn

from typelens.config.schema import Estimator
from typelens.device import tensor
from typelens.styles.estimator import MODELS, estimate, views
from typelens.styles.tables import FONT_CLASSES
from typelens.synth.scenery import dress
from typelens.synth.words import unpack_ink
from typelens.training import Run, fit

LABEL_SMOOTHING = 0.1  # the classes shade into each other


def train_estimator(words: pd.DataFrame, settings: Estimator, run: Run) -> tuple[nn.Module, pd.DataFrame]:
    train = words[words["split"] == "train"]
    inks, labels = train["ink"].tolist(), train["style"].map(FONT_CLASSES.index).to_numpy()
    torch.manual_seed(run.seed)
    model = MODELS[settings.model]().to(memory_format=torch.channels_last)

    def batch_loss(rng: np.random.Generator) -> torch.Tensor:
        chosen = rng.integers(len(inks), size=settings.batch)
        batch = np.stack([rng.choice(views(dress(unpack_ink(inks[i]), rng))) for i in chosen])
        logits = model(tensor(batch)[:, None])
        return nn.functional.cross_entropy(logits, tensor(labels[chosen]), label_smoothing=LABEL_SMOOTHING)

    return model, fit(model, batch_loss, settings, run)


def score_estimator(model: nn.Module, words: pd.DataFrame, seed: int) -> dict[str, Any]:
    """Each class's recall on the test words and their mean, with the families on both sides."""
    test, rng = words[words["split"] == "test"], np.random.default_rng(seed)
    guesses = estimate(model, [dress(unpack_ink(cell), rng) for cell in test["ink"]]).argmax(1)
    recall = (test["style"] == np.take(FONT_CLASSES, guesses)).groupby(test["style"]).mean()
    return {
        "balanced_accuracy": float(recall.mean()),
        "recall": recall.to_dict(),
        "test_families": test.groupby("style")["family"].nunique().to_dict(),
        "training_families": sorted(set(words.loc[words["split"] == "train", "family"])),
    }
