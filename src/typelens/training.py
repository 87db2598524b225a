"""The training loop that serves every model: seeded, and resumable after a kill."""

import logging
import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from torch import nn

from typelens.artifacts import Arrays, Tensors
from typelens.config.schema import Training
from typelens.device import device
from typelens.errors import InputError
from typelens.progress import progress
from typelens.tensors import keep_freed_memory, mixed_precision

CHECKPOINT = Tensors("checkpoint", 1)
CHECKPOINT_SECONDS = 60.0
WARM_UP_SHARE = 0.05
MAX_GRADIENT_NORM = 5.0
CURVE_POINTS = 100

BatchLoss = Callable[[np.random.Generator], torch.Tensor]
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Run:
    """One training run. A checkpoint's path must stand for the data, code and settings behind it."""

    seed: int
    checkpoint: Path | None = None
    label: str = "training"


def fit(model: nn.Module, batch_loss: BatchLoss, settings: Training, run: Run) -> pd.DataFrame:
    """Train in place and return the curve (step, loss). A resumed run ends with the same weights."""
    keep_freed_memory()
    optimiser = _optimiser(model.to(device()), settings)
    losses = _resume(run.checkpoint, model, optimiser) if run.checkpoint and run.checkpoint.exists() else []
    saved_at = time.monotonic()
    model.train()
    for step in progress(range(len(losses), settings.steps), run.label, settings.steps, len(losses)):
        # A step's randomness depends on its number alone, so a checkpoint needs no generator state.
        rng = np.random.default_rng([run.seed, step])
        torch.manual_seed(int(rng.integers(2**63)))
        optimiser.param_groups[0]["lr"] = _learning_rate(step, settings)
        with mixed_precision():
            loss = batch_loss(rng)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), MAX_GRADIENT_NORM)
        optimiser.step()
        losses.append(loss.item())
        if not math.isfinite(losses[-1]):
            raise InputError(f"{run.label} diverged at step {step + 1}: lower its learning_rate")
        if run.checkpoint and time.monotonic() - saved_at >= CHECKPOINT_SECONDS:
            _save(run.checkpoint, model, optimiser, losses)
            saved_at = time.monotonic()
    model.eval()
    spans = np.array_split(np.arange(len(losses)), min(CURVE_POINTS, len(losses)))
    return pd.DataFrame({"step": [s[-1] + 1 for s in spans], "loss": [np.take(losses, s).mean() for s in spans]})


def weights_of(model: nn.Module, half: bool = False) -> Arrays:
    """`half` rounds the weight matrices to 16 bits, for a smaller file."""
    state = model.state_dict().items()
    return {name: (value.half() if half and value.ndim > 1 else value).cpu().numpy() for name, value in state}


def load_weights(model: nn.Module, weights: Arrays) -> None:
    model.load_state_dict({name: torch.from_numpy(value) for name, value in weights.items()})
    model.to(device()).eval()


def _optimiser(model: nn.Module, settings: Training) -> torch.optim.Optimizer:
    if settings.optimiser == "muon":
        from timm.optim import Muon  # timm takes seconds to import

        return Muon(model.parameters(), weight_decay=settings.weight_decay, nesterov=True)
    return torch.optim.AdamW(model.parameters(), weight_decay=settings.weight_decay, fused=True)


def _learning_rate(step: int, settings: Training) -> float:
    if settings.schedule == "constant":
        return settings.learning_rate
    warm_up = min(1.0, (step + 1) / (WARM_UP_SHARE * settings.steps))
    return settings.learning_rate * warm_up * (1 + math.cos(math.pi * step / settings.steps)) / 2


def _save(path: Path, model: nn.Module, optimiser: torch.optim.Optimizer, losses: list[float]) -> None:
    arrays = {f"model/{name}": value for name, value in weights_of(model).items()}
    for index, moments in optimiser.state_dict()["state"].items():
        arrays |= {f"{index}/{name}": value.cpu().numpy() for name, value in moments.items() if torch.is_tensor(value)}
    CHECKPOINT.write(path, arrays, losses=losses)


def _resume(path: Path, model: nn.Module, optimiser: torch.optim.Optimizer) -> list[float]:
    arrays, notes = CHECKPOINT.read(path)
    groups: dict[str, Arrays] = {}
    for key, value in arrays.items():
        group, name = key.split("/")
        groups.setdefault(group, {})[name] = value
    load_weights(model, groups.pop("model"))
    state = {
        # Fused Adam walks a parameter and its moments in memory order, so their layouts must agree.
        index: {
            name: torch.empty_like(parameter).copy_(torch.from_numpy(value)) if value.ndim else torch.tensor(value)
            for name, value in groups.get(str(index), {}).items()
        }
        for index, parameter in enumerate(model.parameters())
    }
    optimiser.load_state_dict(optimiser.state_dict() | {"state": state})
    log.info("Resuming after step %d", len(notes["losses"]))
    return notes["losses"]
