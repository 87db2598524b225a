"""Reconstruction losses. Glyphs are (face, target, y, x), with ink at 1, and each loss is a mean over pixels."""

from collections.abc import Callable

import numpy as np
import scipy.fft
import torch
from torch.nn import functional

from typelens.fonts.glyphs import resize
from typelens.tensors import tensor, unit_tensor

CAUCHY_SCALE = 1.0  # at a tenth of this, the low frequencies count as outliers and the ground stays grey


def l1(drawn: torch.Tensor, real: torch.Tensor, weights: torch.Tensor | float = 1.0) -> torch.Tensor:
    """With weights W + α, the thesis's equation 3.1."""
    return (weights * (drawn - real)).abs().mean()


def ink_weighted(drawn: torch.Tensor, real: torch.Tensor) -> torch.Tensor:
    """EMD's: each glyph's summed error over its number of ink pixels, times the batch's softmax of their mean ink."""
    inked = real > 0.5
    counts = inked.sum((2, 3)).clamp(min=1).flatten()
    shares = ((real * inked).sum((2, 3)).flatten() / counts).softmax(0)
    return ((drawn - real).abs().sum((2, 3)).flatten() / counts * shares).sum()


def cauchy_dct(drawn: torch.Tensor, real: torch.Tensor) -> torch.Tensor:
    """Srivatsan et al.'s: the negative log of a Cauchy likelihood on the 2-D DCT-II, less its constant."""
    basis = tensor(scipy.fft.dct(np.eye(real.shape[-1], dtype=np.float32), axis=0, norm="ortho"))
    with torch.autocast(real.device.type, enabled=False):
        return (basis @ (drawn - real) @ basis.T / CAUCHY_SCALE).square().log1p().mean()


def style_map(real: torch.Tensor, attention: np.ndarray, rng: np.random.Generator) -> torch.Tensor:
    return unit_tensor(resize(attention, real.shape[-1]))


def shuffled_map(real: torch.Tensor, attention: np.ndarray, rng: np.random.Generator) -> torch.Tensor:
    """A control: each glyph's own attention, with its patches in the wrong places."""
    patches = rng.permuted(attention.reshape(*attention.shape[:2], -1), axis=2)
    return style_map(real, patches.reshape(attention.shape), rng)


def edge_map(real: torch.Tensor, attention: np.ndarray, rng: np.random.Generator) -> torch.Tensor:
    """A control that needs no identifier: the range of ink within a pixel of each point."""
    return functional.max_pool2d(real, 3, 1, 1) + functional.max_pool2d(-real, 3, 1, 1)


ORIGINAL_LOSSES = {"emd": ink_weighted, "srivatsan": cauchy_dct}
WEIGHT_MAPS: dict[str, Callable[[torch.Tensor, np.ndarray, np.random.Generator], torch.Tensor]] = {
    "style_weighted": style_map,
    "shuffled_weighted": shuffled_map,
    "edge_weighted": edge_map,
}
