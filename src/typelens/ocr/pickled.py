"""Checkpoints in PyTorch's own format, as their makers publish them."""

import pickle
from pathlib import Path

import torch

from typelens.errors import InputError


def read_checkpoint(path: Path) -> dict[str, torch.Tensor]:
    """Only tensors are unpickled, so none of the file's code runs."""
    try:
        saved = torch.load(path, "cpu", weights_only=True)
    except (pickle.UnpicklingError, RuntimeError, EOFError) as error:
        raise InputError(f"{path} is not a PyTorch checkpoint of plain tensors", "no_weights") from error
    return {name.removeprefix("module."): value for name, value in saved.get("state_dict", saved).items()}
