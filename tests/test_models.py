"""Training and generation, on a few real fonts."""

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis.extra.numpy import arrays
from inputs import alphabets
from scipy.spatial.distance import cdist
from torch import nn

from typelens import training
from typelens.config.schema import Generator, Training
from typelens.device import tensor
from typelens.fonts.glyphs import stack_faces
from typelens.generate.few_shot import complete_faces
from typelens.generate.losses import style_weighted
from typelens.generate.metrics import compare, phd
from typelens.generate.train import train_generator
from typelens.training import Run, fit, weights_of


@pytest.mark.parametrize("optimiser", ["adamw", "muon"])
def test_a_killed_run_resumes_to_the_same_weights(tmp_path, monkeypatch, optimiser):
    monkeypatch.setattr(training, "CHECKPOINT_SECONDS", 0)

    def train(checkpoint, killed_at=None):
        torch.manual_seed(0)
        model = nn.Sequential(nn.Conv2d(3, 4, 3), nn.BatchNorm2d(4), nn.Dropout(0.5)).to(
            memory_format=torch.channels_last
        )
        steps = []

        def batch_loss(rng):
            if len(steps) == killed_at:
                raise KeyboardInterrupt
            steps.append(None)
            return (model(tensor(rng.random((2, 3, 5, 5), np.float32))) - 1).abs().mean()

        curve = fit(model, batch_loss, Training(steps=8, optimiser=optimiser), Run(0, checkpoint))
        return weights_of(model), curve, len(steps)

    whole, whole_curve, _ = train(None)
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "checkpoint", killed_at=5)
    resumed, curve, steps = train(tmp_path / "checkpoint")
    assert steps == 3
    np.testing.assert_equal(resumed, whole)
    assert curve.equals(whole_curve)


def test_fannet_learns_to_follow_its_references():
    glyphs = alphabets(64, "Lato-Regular", "Poppins-Black")
    settings = Generator(steps=150, batch=4, learning_rate=1e-3)
    model, curve = train_generator(glyphs, np.full((2, 26, 8, 8), 200, np.uint8), "style_weighted", settings, Run(0))
    generated = complete_faces(model, ["light", "black"], glyphs, 5, seed=0)
    light, black = stack_faces(generated, ["light", "black"])
    assert curve["loss"].tail(10).mean() < 0.7 * curve["loss"].head(5).mean()
    assert black.mean() > 1.3 * light.mean() > 0
    assert generated["references"].str.len().tolist() == [5, 5]


def test_the_weighted_loss_is_equation_3_1():
    loss = style_weighted(torch.tensor([1.0, -0.5]), torch.tensor([0.0, 1.0]), alpha=0.1)
    assert loss.item() == pytest.approx((0.1 * 1 + 1.1 * 0.5) / 2)


def test_metrics_of_a_square_moved_by_two_pixels():
    real = np.zeros((20, 20), np.uint8)
    real[4:12, 4:12] = 255
    scores = compare(np.roll(real, 2, axis=1), real, np.full_like(real, 51))
    assert scores.pop("ssim") < 1
    expected = {
        "empty": False,
        "l1": 32 / 400,
        "weighted_l1": 0.2 * 32 / 400,
        "iou": 48 / 80,
        "phd": 48,
        "hausdorff": 2,
    }
    assert scores == pytest.approx(expected)


def test_an_empty_output_is_counted_and_scores_worst():
    real = alphabets(64, "Abel-Regular")[0]
    empty, other = (compare(drawn, real[0], real[0]) for drawn in (np.full_like(real[0], 3), real[1]))
    assert empty["empty"] and empty["iou"] == 0
    assert other["phd"] < empty["phd"] < np.inf
    assert other["hausdorff"] < empty["hausdorff"] < np.inf


@given(*[arrays(bool, (7, 7)).filter(np.any)] * 2)
def test_phd_agrees_with_its_definition(a, b):
    distances = cdist(np.argwhere(a), np.argwhere(b))
    assert phd(a, b) == pytest.approx(distances.min(0).sum() + distances.min(1).sum(), rel=1e-4)
