"""Local style awareness, by attention rollout (thesis, 3.3.1)."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from timm.layers import Attention
from torch import nn

from typelens.identify.models import GlyphModel, glyph_batches
from typelens.progress import progress
from typelens.tensors import mixed_precision, to_numpy


def rollout(attentions: Sequence[torch.Tensor]) -> torch.Tensor:
    """How much each input token feeds the class token, given each layer's attention (image, query, key).

    The residual connection makes a layer's mixing (A + I) / 2. Only the class token's row is carried through.
    """
    flow = torch.zeros_like(attentions[0][:, :1])
    flow[..., 0] = 1
    for attention in reversed(attentions):
        flow = (flow @ attention + flow) / 2
    return flow[:, 0]


@torch.inference_mode()
def style_awareness(model: GlyphModel, glyphs: np.ndarray) -> np.ndarray:
    """An 8-bit map of patches for each glyph (face, letter, y, x)."""
    attentions: list[torch.Tensor] = []

    def record(_: nn.Module, weights: tuple[torch.Tensor], __: Any) -> None:
        attentions.append(weights[0].float().mean(1))

    hooks = []
    for layer in (module for module in model.modules() if isinstance(module, Attention)):
        # The fused kernel never forms the weights. Unfused, they pass through attn_drop.
        layer.fused_attn = False  # type: ignore[misc]
        hooks.append(layer.attn_drop.register_forward_hook(record))
    maps = []
    for batch in progress(glyph_batches(glyphs), "attention rollout"):
        attentions.clear()
        with mixed_precision():
            model(batch)
        maps.append(to_numpy(rollout(attentions)[:, model.backbone.num_prefix_tokens :]))
    for hook in hooks:
        hook.remove()
    return to_peak(np.concatenate(maps).reshape(*glyphs.shape[:2], *model.backbone.patch_embed.grid_size))


def to_peak(maps: np.ndarray) -> np.ndarray:
    """Maps (…, y, x) in 8 bits, each scaled so that its peak is 255."""
    return (255 * maps / maps.max((-2, -1), keepdims=True).clip(1e-12)).round().astype(np.uint8)
