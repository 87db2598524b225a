"""Trains the encoder on all the pairs in a batch."""

import numpy as np
import pandas as pd
import torch

from typelens.config.schema import Encoder
from typelens.encoder.formats import match_odds
from typelens.encoder.net import EncoderNet
from typelens.encoder.views import Specimens
from typelens.identify.losses import balanced_loss, pair_masks, ranking_loss
from typelens.tensors import tensor
from typelens.training import Run, fit

TEMPERATURE = 0.05
MATCH_WEIGHT = 6.0  # about evens out the two losses


def train_encoder(specimens: Specimens, settings: Encoder, run: Run) -> tuple[EncoderNet, pd.DataFrame]:
    torch.manual_seed(run.seed)
    model = EncoderNet()

    def batch_loss(rng: np.random.Generator) -> torch.Tensor:
        tiles, designs = specimens.batch(settings.batch, rng)
        style, match, _ = model(tensor(tiles).flatten(0, 1))
        with torch.autocast(style.device.type, enabled=False):  # 8 bits of mantissa blur close cosines
            return all_pairs_loss(style, match, tensor(designs).repeat_interleave(2))

    return model, fit(model, batch_loss, settings, run)


def all_pairs_loss(style: torch.Tensor, match: torch.Tensor, designs: torch.Tensor) -> torch.Tensor:
    """Style vectors learn to rank, and match vectors to say yes or no at even odds."""
    same, different = pair_masks(designs)
    odds = match_odds(match[:, None], match)
    return ranking_loss(style, same, different, TEMPERATURE) + MATCH_WEIGHT * balanced_loss(odds, same, different)
