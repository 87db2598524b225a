"""The vision transformers that turn a glyph into a class token."""

from functools import partial

import timm
from timm.layers import HybridEmbed, set_fused_attn
from timm.models.vision_transformer import VisionTransformer
from torch import nn

from typelens.device import device
from typelens.errors import InputError

COMPACT = "compact_vit"
COMPACT_WIDTH = 128


def build_backbone(name: str, size: int, pretrained: bool) -> VisionTransformer:
    set_fused_attn(device().type == "cuda")  # on a CPU, its backward pass in bfloat16 takes longer than all the rest
    if name == COMPACT:
        return _compact_vit(size)
    if name not in timm.list_models(module="vision_transformer", pretrained="." in name):
        raise InputError(
            f"identifier.backbone: '{name}' is neither {COMPACT} nor one of timm's plain vision transformers"
        )
    try:
        return timm.create_model(name, pretrained, img_size=size, in_chans=1, num_classes=0)  # type: ignore[return-value]
    except (OSError, RuntimeError) as error:
        raise InputError(f"identifier.backbone: cannot load the weights of '{name}': {error}") from error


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
