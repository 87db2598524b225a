"""FANnet (Roy et al., STEFANN), made few-shot by averaging the features of its references (thesis, 3.4.2)."""

import torch
from torch import nn

from typelens.fonts.tables import LETTERS
from typelens.generate.base import GeneratorNet


def _convolution(before: int, after: int) -> nn.Conv2d:
    return nn.Conv2d(before, after, 3, padding=1)


class FANnet(GeneratorNet):
    size = 64

    def __init__(self) -> None:
        super().__init__()
        # Leaky units: behind a one-channel bottleneck, a plain ReLU can die and blind the network to its references.
        unit, double = nn.LeakyReLU(0.1), nn.Upsample(scale_factor=2)
        self.style = nn.Sequential(
            *(_convolution(1, 16), unit, _convolution(16, 16), unit, _convolution(16, 1), unit),
            *(nn.Flatten(), nn.Linear(self.size**2, 512), unit),
        )
        self.content = nn.Sequential(nn.Embedding(len(LETTERS), 512), unit)  # a dense layer on a one-hot vector
        self.decoder = nn.Sequential(
            *(nn.Linear(1024, 1024), unit, nn.Dropout(0.5), nn.Linear(1024, 1024), unit, nn.Unflatten(1, (16, 8, 8))),
            *(double, _convolution(16, 16), unit, double, _convolution(16, 16), unit, double, _convolution(16, 1)),
        )

    def draw(
        self, references: torch.Tensor, shown: torch.Tensor, letters: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        style = self.style(references.flatten(0, 1)[:, None]).unflatten(0, shown.shape).mean(1, keepdim=True)
        content = self.content(letters)
        return self.decoder(torch.cat([style.expand_as(content), content], 2).flatten(0, 1)), style.new_zeros(())
