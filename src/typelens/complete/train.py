"""Trains the completer to draw each of a few capitals from the others."""

import numpy as np
import pandas as pd
import torch
from torch.nn import functional

from typelens.complete.alphabets import Alphabets
from typelens.complete.net import CompleterNet
from typelens.config.schema import Completer
from typelens.tensors import tensor
from typelens.training import Run, fit

GROUPS = (2, 3, 4, 4, 5, 6, 6, 6, 6, 6, 8, 13)  # capitals of one face in a step
BOXLESS_SHARE = 0.1  # of faces, whose boxes are guessed, as they are for pictures
BOX_WEIGHT = 0.5
COARSE = 8  # pixels


def train_completer(alphabets: Alphabets, settings: Completer, run: Run) -> tuple[CompleterNet, pd.DataFrame]:
    torch.manual_seed(run.seed)
    model = CompleterNet()

    def batch_loss(rng: np.random.Generator) -> torch.Tensor:
        each = int(rng.choice(GROUPS))
        pictures, boxes, letters = map(tensor, alphabets.batch(max(1, settings.batch // each), each, rng))
        others = ~tensor(np.eye(each, dtype=bool))
        seen = model.see(pictures, letters)
        boxless = tensor(rng.random((len(boxes), 1, 1)) < BOXLESS_SHARE)
        plans, placed, keys = model.consider(seen, torch.where(boxless, seen.boxes.detach(), boxes), letters, others)
        mean, log_variance = model.hint(torch.cat([plans, seen.shapes], 2)).float().chunk(2, 2)
        odds = model.draw(plans, mean + torch.randn_like(mean) * (log_variance / 2).exp(), keys, others)
        told = (mean**2 + log_variance.exp() - log_variance - 1).sum(2).mean() / 2  # nats in the hint
        misplaced = functional.l1_loss(placed, boxes) + functional.l1_loss(seen.boxes, boxes)
        return shape_loss(odds, pictures / 255) + settings.hint_cost * told + BOX_WEIGHT * misplaced

    return model, fit(model, batch_loss, settings, run)


def shape_loss(odds: torch.Tensor, real: torch.Tensor) -> torch.Tensor:
    """Overlap counts a hairline face as much as a black one. Its coarse form prefers a stroke nearby to no stroke."""
    ink = odds.sigmoid()
    coarse = (functional.avg_pool2d(picture, COARSE, COARSE // 2) for picture in (ink, real))
    cross_entropy = (functional.softplus(odds) - odds * real).mean()
    return cross_entropy + _mismatch(ink, real) + _mismatch(*coarse)


def _mismatch(a: torch.Tensor, b: torch.Tensor) -> torch.Tensor:
    """One minus a soft Dice coefficient."""
    return ((a - b).abs().sum((2, 3)) / (a.sum((2, 3)) + b.sum((2, 3)) + 1)).mean()
