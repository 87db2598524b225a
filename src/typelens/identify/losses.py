"""Losses over all the pairs in a batch: n glyphs, each encoded once, give n² comparisons."""

import torch
from torch.nn import functional


def pair_masks(designs: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """Which pairs are the same font, and which are different. A glyph with itself is neither."""
    different = designs[:, None] != designs
    return (~different).fill_diagonal_(False), different


def ranking_loss(units: torch.Tensor, same: torch.Tensor, different: torch.Tensor, temperature: float) -> torch.Tensor:
    """InfoNCE on unit vectors."""
    logits = (units @ units.T / temperature).masked_fill(~(same | different), -1e4)
    return functional.cross_entropy(logits, same / same.sum(1, keepdim=True))


def balanced_loss(odds: torch.Tensor, same: torch.Tensor, different: torch.Tensor) -> torch.Tensor:
    """Cross-entropy of log odds, in which the few same pairs weigh as much as the many different ones."""
    weights = (same / same.sum() + different / different.sum().clamp(min=1)) / 2
    return functional.binary_cross_entropy_with_logits(odds, same.float(), weights, reduction="sum")
