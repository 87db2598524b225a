"""Training time to 94% of the encoder's network: on all the pairs in a batch, and a pair at a time as in the thesis.

Usage: training_race.py PROJECT_DIR, once its `pairs` and `glyphs` have run at 64 px. Both get the same capitals,
batch, optimiser and constant learning rate. The clock is processor time on one thread, and stops during tests.
"""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from torch import nn

from typelens.config.schema import PairTraining
from typelens.encoder.net import WIDTH, EncoderNet
from typelens.fonts.glyphs import read_glyphs
from typelens.fonts.tables import PAIRS, SPLIT
from typelens.identify.evaluate import evaluate_identifier
from typelens.identify.models import Contrastive, PairClassifier, PairModel
from typelens.identify.train import pair_loss
from typelens.training import Run, fit

GOAL = 0.94
FIRST_TEST, TEST_SPACING = 100, 1.25  # steps; and the factor from each test to the next
GIVE_UP = 12  # times the first runner's seconds


class Trunk(nn.Module):
    num_features = WIDTH

    def __init__(self) -> None:
        super().__init__()
        self.net = EncoderNet()

    def forward(self, glyphs: torch.Tensor) -> torch.Tensor:
        return self.net.attend((glyphs[:, 0] + 1) * 127.5)[0]


def race(
    name: str, build: Callable[[], PairModel], data: tuple[np.ndarray, pd.DataFrame, pd.DataFrame], limit: float
) -> float:
    glyphs, split, pairs = data
    torch.manual_seed(0)
    model = build()
    settings = PairTraining(steps=10**6, learning_rate=2e-3, optimiser="muon", schedule="constant", all_pairs=False)
    loss = pair_loss(model, glyphs, pairs, settings)
    step, test_at, seconds, resumed = 0, FIRST_TEST, 0.0, time.process_time()

    def tested_loss(rng: np.random.Generator) -> torch.Tensor:
        nonlocal step, test_at, seconds, resumed
        if step == test_at:
            seconds += time.process_time() - resumed
            accuracy = evaluate_identifier(model.eval(), glyphs, split, pairs, 0)[1]["accuracy"]
            print(f"{name}: {accuracy:.2%} after {step} steps, {seconds:.0f} s", flush=True)
            if accuracy >= GOAL or seconds > limit:
                raise StopIteration
            model.train()
            torch.clear_autocast_cache()  # it holds weights that were cast without gradients
            test_at, resumed = round(step * TEST_SPACING), time.process_time()
        step += 1
        return loss(rng)

    with suppress(StopIteration):
        fit(model, tested_loss, settings, Run(0))
    return seconds


def main(results: Path) -> None:
    torch.set_num_threads(1)
    split = SPLIT.read(results / "split.parquet")
    data = read_glyphs(results.glob("glyphs/*.parquet"), split), split, PAIRS.read(results / "pairs.parquet")
    ours = race("all pairs", lambda: Contrastive(nn.Sequential(trunk := Trunk(), trunk.net.style)), data, np.inf)
    theirs = race("a pair at a time", lambda: PairClassifier(Trunk()), data, GIVE_UP * ours)
    print(f"{theirs / ours:.1f} times as long")


if __name__ == "__main__":
    main(Path(sys.argv[1], "results", "fonts"))
