"""The training loop."""

import numpy as np
import pytest
import torch
from torch import nn

from typelens import training
from typelens.config.schema import Training
from typelens.tensors import tensor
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
