"""Layers that several of the networks are built from."""

from typing import Any

from torch import nn
from torchvision.models.resnet import BasicBlock


def layer(inputs: int, outputs: int, kernel: int = 3, **options: Any) -> nn.Sequential:
    """Convolution, batch norm and ReLU. An odd kernel keeps the size unless `options` say otherwise."""
    options.setdefault("padding", kernel // 2)
    convolution = nn.Conv2d(inputs, outputs, kernel, bias=False, **options)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def resnet_stage(inputs: int, outputs: int, blocks: int, stride: int = 1) -> nn.Sequential:
    shortcut = layer(inputs, outputs, 1, stride=stride)[:2] if (inputs, stride) != (outputs, 1) else None
    return nn.Sequential(
        BasicBlock(inputs, outputs, stride, shortcut), *(BasicBlock(outputs, outputs) for _ in range(blocks - 1))
    )
