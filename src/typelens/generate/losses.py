"""Reconstruction losses, by name. Each takes the error, the local style awareness W, and α."""

from collections.abc import Callable

import torch


def l1(error: torch.Tensor, awareness: torch.Tensor, alpha: float) -> torch.Tensor:
    return error.abs().mean()


def style_weighted(error: torch.Tensor, awareness: torch.Tensor, alpha: float) -> torch.Tensor:
    """The thesis's equation 3.1, as a mean over pixels."""
    return ((awareness + alpha) * error).abs().mean()


LOSSES: dict[str, Callable[[torch.Tensor, torch.Tensor, float], torch.Tensor]] = {
    "l1": l1,
    "style_weighted": style_weighted,
}
