"""The encoder's network: convolutions describe 8 px patches, and one layer of attention picks among them."""

import torch
from torch import nn
from torch.nn import functional

from typelens.encoder.formats import MATCH_SIZE, STYLE_SIZE
from typelens.encoder.tiles import INK_LEVEL
from typelens.layers import layer, resnet_stage

PATCH = 8  # pixels
BLANK_PENALTY = 30  # taken from the attention logit of a patch without ink
HEADS = 8
VALUES = 256
WIDTH = 512


class EncoderNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.patches = nn.Sequential(
            layer(1, 24, 4, stride=2, padding=1),
            layer(24, 64, 4, stride=2, padding=1),
            resnet_stage(64, 64, 1),
            layer(64, 128, 4, stride=2, padding=1),
            resnet_stage(128, 128, 2),
        )
        self.values = nn.Sequential(nn.Linear(128, VALUES), nn.ReLU(inplace=True))
        self.keys = nn.Linear(128, HEADS)
        self.mix = nn.Sequential(
            nn.BatchNorm1d(VALUES), nn.Linear(VALUES, WIDTH, bias=False), nn.BatchNorm1d(WIDTH), nn.ReLU()
        )
        self.style = nn.Linear(WIDTH, STYLE_SIZE)
        self.match = nn.Linear(WIDTH, MATCH_SIZE + 1)
        self.to(memory_format=torch.channels_last)

    def forward(self, tiles: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """For 8-bit tiles (tile, y, x): a unit style vector, a match vector, and each patch's share of attention."""
        features, maps = self.attend(tiles)
        return functional.normalize(self.style(features).float()), self.match(features).float(), maps

    def attend(self, tiles: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Only inked patches can be attended, so a map never points at blank paper."""
        ink = tiles[:, None].float() / 255
        patches = self.patches(ink).permute(0, 2, 3, 1).flatten(1, 2)
        blank = functional.max_pool2d(ink, PATCH)[:, 0] < INK_LEVEL / 2
        attention = (self.keys(patches).float() - BLANK_PENALTY * blank.flatten(1)[..., None]).softmax(1)
        values = self.values(patches).unflatten(2, (HEADS, -1))
        mixed = self.mix((values * attention.to(values.dtype)[..., None]).sum(1).flatten(1))
        return mixed, attention.mean(2).reshape(blank.shape)
