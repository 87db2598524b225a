"""FANnet (Roy et al., STEFANN), made few-shot by averaging the features of its references (thesis, 3.4.2)."""

import torch
from torch import nn

from typelens.fonts.tables import LETTERS


def _convolution(before: int, after: int) -> nn.Conv2d:
    return nn.Conv2d(before, after, 3, padding=1)


class FANnet(nn.Module):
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

    def forward(self, references: torch.Tensor, letters: torch.Tensor) -> torch.Tensor:
        """From references (face, reference, y, x), draw letters (face, target) as (face, target, y, x)."""
        style = self.style(references.flatten(0, 1)[:, None]).unflatten(0, references.shape[:2]).mean(1, keepdim=True)
        content = self.content(letters)
        drawn = self.decoder(torch.cat([style.expand_as(content), content], 2).flatten(0, 1))
        drawn = drawn[:, 0].unflatten(0, letters.shape).float()
        # Clamped in value, but with a slope left outside: most pixels are blank, and under L1 a sigmoid or a hard
        # clamp can settle on an empty picture that it cannot leave.
        inside = drawn.clamp(0, 1)
        return torch.lerp(inside, drawn, 0.1) if self.training else inside
