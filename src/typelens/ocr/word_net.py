"""The network of the default detector: a small feature pyramid that gives each word a rotated box."""

from collections.abc import Sequence

import torch
from torch import nn
from torch.nn import functional

from typelens.layers import layer
from typelens.ocr.word_cells import OUTPUTS


class _Residual(nn.Module):
    def __init__(self, width: int, dilation: int = 1) -> None:
        super().__init__()
        self.body = nn.Sequential(layer(width, width), layer(width, width, dilation=dilation, padding=dilation)[:2])

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return (features + self.body(features)).relu()


class WordNet(nn.Module):
    """Plain 3×3 convolutions, 32 or more channels wide: the kind that CPUs run near their peak."""

    def __init__(self) -> None:
        super().__init__()
        self.down = nn.ModuleList(
            [
                nn.Sequential(
                    layer(3, 32, 6, stride=4, padding=1), layer(32, 32), layer(32, 64, stride=2), _Residual(64)
                ),
                nn.Sequential(layer(64, 96, stride=2), _Residual(96)),
                nn.Sequential(layer(96, 128, stride=2), _Residual(128), _Residual(128, dilation=2)),
            ]
        )
        self.narrow = nn.ModuleList([layer(96, 64, 1), layer(128, 96, 1)])
        self.up = nn.ModuleList([layer(64, 64), _Residual(96, dilation=2)])
        self.heads = nn.ModuleList(
            nn.Sequential(layer(width, 96, 1), nn.Conv2d(96, OUTPUTS, 1)) for width in (64, 96, 128)
        )
        self.to(memory_format=torch.channels_last)

    def forward(self, pictures: torch.Tensor) -> Sequence[torch.Tensor]:
        """From 8-bit BGR pictures (picture, y, x, 3) to (picture, output, y, x) at each of the three strides."""
        levels = [(pictures.permute(0, 3, 1, 2).float() - 128) / 64]
        for stage in self.down:
            levels.append(stage(levels[-1]))
        levels = levels[1:]
        for level in (1, 0):
            context = functional.interpolate(self.narrow[level](levels[level + 1]), scale_factor=2.0)
            levels[level] = self.up[level](levels[level] + context)
        return [head(features) for head, features in zip(self.heads, levels, strict=True)]
