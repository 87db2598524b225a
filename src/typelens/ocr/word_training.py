"""Trains the default detector on synthetic scenes."""

import numpy as np
import pandas as pd
import torch
from torch.nn import functional

from typelens.config.schema import Training
from typelens.ocr.word_cells import DIRECTION, SCORE, SIDES, WRAP, targets
from typelens.ocr.word_net import WordNet
from typelens.synth.lettering import Typecase
from typelens.synth.scenes import draw_scene
from typelens.tensors import tensor
from typelens.training import Run, fit

SCENE_SIZES = ((384, 256), (384, 256), (512, 192), (320, 320))  # pixels; a step takes one of them
FIRST_GUESS = (-4.0, 1, 0.7, 1, 0.7, 1, 0)  # a cell's outputs: no word, or else a level one of middling size
WRAP_DOUBT = np.radians(12)  # this close to where directions wrap, either is right


def train_word_net(case: Typecase, settings: Training, run: Run) -> tuple[WordNet, pd.DataFrame]:
    torch.manual_seed(run.seed)
    model = WordNet()
    for head in model.heads:
        *_, weight, bias = head.parameters()
        weight.data *= 0.1
        bias.data = torch.tensor(FIRST_GUESS)

    def batch_loss(rng: np.random.Generator) -> torch.Tensor:
        size = SCENE_SIZES[rng.integers(len(SCENE_SIZES))]
        scenes = [draw_scene(case, size, rng) for _ in range(settings.batch)]
        wanted, counts = map(np.stack, zip(*(targets(s.boxes, s.slivers, size) for s in scenes), strict=True))
        levels = model(tensor(np.stack([scene.picture for scene in scenes])))
        outputs = torch.cat([level.permute(0, 2, 3, 1).flatten(1, 2) for level in levels], 1).float()
        return _loss(outputs, tensor(wanted), tensor(counts))

    return model, fit(model, batch_loss, settings, run)


def _loss(outputs: torch.Tensor, wanted: torch.Tensor, counts: torch.Tensor) -> torch.Tensor:
    """A cell's score learns how well its own box fits (quality focal loss), so the best box comes first."""
    own = wanted[..., SCORE] > 0
    given, true = outputs[own], wanted[own]
    weights, total = true[:, SCORE], true[:, SCORE].sum().clamp(min=1)
    turned = torch.cat([true[:, :1], true[:, SIDES].roll(2, 1), -true[:, DIRECTION]], 1)
    near_wrap = (true[:, DIRECTION] @ true.new_tensor([np.sin(WRAP), -np.cos(WRAP)])).float().abs() < np.sin(WRAP_DOUBT)
    prefers_turned = near_wrap & ((given[:, DIRECTION] * true[:, DIRECTION]).sum(1) < 0)
    true = torch.where(prefers_turned[:, None], turned, true)

    sides, true_sides = given[:, SIDES], true[:, SIDES]
    extent = true_sides[:, :2] + true_sides[:, 2:]
    height, aspect = extent[:, 1:], extent[:, 0] / extent[:, 1]
    # A far end is known only roughly, and is taken from the cells near it.
    scale = 0.5 * torch.minimum(extent.repeat(1, 2) * 1.5, height) + 0.5 * true_sides.abs()
    misfit = ((sides - true_sides).abs() / scale).mean(1)
    misturn = (given[:, DIRECTION] - true[:, DIRECTION]).abs().sum(1)
    box_loss = (weights * (3 * misfit + misturn * (0.4 + 0.2 * aspect.clamp(max=4)))).sum() / total

    with torch.no_grad():
        least, most = torch.minimum(sides, true_sides), torch.maximum(sides, true_sides)
        fit_share = ((least[:, :2] + least[:, 2:]).clamp(min=0) / (most[:, :2] + most[:, 2:])).prod(1)
        quality = torch.zeros_like(wanted[..., SCORE]).masked_scatter(own, fit_share * (1 - misturn / 2).clamp(min=0.3))
        emphasis = counts.float().masked_scatter(own, (weights / weights.mean()).sqrt())
    logits = outputs[..., SCORE]
    focal = (
        functional.binary_cross_entropy_with_logits(logits, quality, reduction="none")
        * (logits.sigmoid() - quality) ** 2
    )
    return box_loss + 3 * (emphasis * focal).sum() / own.sum().clamp(min=1)
