"""The networks that turn a glyph into one vector: for a vision transformer, its class token."""

from functools import partial

import timm
import torch
from timm.layers import HybridEmbed, set_fused_attn
from timm.models.vision_transformer import VisionTransformer
from torch import nn
from torch.nn import functional

from typelens.device import device
from typelens.errors import InputError
from typelens.pretrained import RESNET_18, SMALL_VIT, from_timm

COMPACT, SHORT = "compact_vit", "short_vit"
COMPACT_WIDTH = 128
SHORT_LAYERS = 4  # of its 12
SHORT_GRID = 8  # patches a side, at any glyph size


def build_vit(name: str, size: int, pretrained: bool) -> VisionTransformer:
    set_fused_attn(device().type == "cuda")  # on a CPU, its backward pass in bfloat16 takes longer than all the rest
    if name == COMPACT:
        return _compact_vit(size)
    if name == SHORT:
        model = from_timm(SMALL_VIT, pretrained, img_size=size, patch_size=size // SHORT_GRID)
        model.blocks = model.blocks[:SHORT_LAYERS]
        return model
    if name not in timm.list_models(module="vision_transformer", pretrained="." in name):
        raise InputError(
            f"identifier.backbone: '{name}' is neither {COMPACT}, {SHORT} nor one of timm's plain vision transformers"
        )
    return from_timm(name, pretrained, img_size=size)


def build_resnet(size: int, pretrained: bool) -> nn.Module:
    """Small glyphs get a dilated last stage, or Grad-CAM would have only two cells a side."""
    return from_timm(RESNET_18, pretrained, output_stride=16 if size < 128 else 32)


def inked_keys(backbone: VisionTransformer, ink: torch.Tensor) -> torch.Tensor:
    """An attention mask that hides the blank patches of glyphs (glyph, 1, y, x)."""
    inked = functional.adaptive_max_pool2d(ink, backbone.patch_embed.grid_size).flatten(1) > 0
    return functional.pad(inked, (backbone.num_prefix_tokens, 0), value=True)[:, None, None]


def _compact_vit(size: int) -> VisionTransformer:
    """Convolutions embed its 8 px patches: without pretraining, a linear embedding learns far more slowly."""
    layers: list[nn.Module] = []
    before = 1
    for width, stride in ((32, 2), (64, 2), (64, 1), (COMPACT_WIDTH, 2)):
        layers += [nn.Conv2d(before, width, 3, stride, 1, bias=False), nn.BatchNorm2d(width), nn.ReLU()]
        before = width
    return VisionTransformer(
        img_size=size,
        patch_size=1,
        in_chans=1,
        num_classes=0,
        embed_dim=COMPACT_WIDTH,
        depth=2,
        num_heads=4,
        mlp_ratio=2,
        embed_layer=partial(HybridEmbed, backbone=nn.Sequential(*layers)),
    )
