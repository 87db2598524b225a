"""Srivatsan et al., "A Deep Factorization of Style and Structure in Fonts": a latent a font, an embedding a letter."""

from itertools import pairwise

import torch
from torch import nn
from torch.nn import functional

from typelens.config.schema import Srivatsan
from typelens.fonts.tables import LETTERS
from typelens.generate.base import GeneratorNet
from typelens.layers import layer

USUAL_INK = 0.2
START = 8  # side of the decoder's first map


class StyledDoubling(nn.Module):
    """A 2 × 2 transposed convolution whose filters come from the font's latent, then an ordinary layer."""

    def __init__(self, latent: int, inputs: int, outputs: int) -> None:
        super().__init__()
        self.filters = nn.Sequential(nn.Linear(latent, 64), nn.ReLU(), nn.Linear(64, inputs * outputs * 4))
        self.after = nn.Sequential(nn.BatchNorm2d(outputs), nn.ReLU(inplace=True), layer(outputs, outputs))

    def forward(self, maps: torch.Tensor, style: torch.Tensor) -> torch.Tensor:
        count, inputs, side, _ = maps.shape
        pixels = maps.permute(0, 2, 3, 1).reshape(len(style), -1, inputs)
        grown = (pixels @ self.filters(style).unflatten(1, (inputs, -1))).reshape(count, side, side, -1)
        return self.after(functional.pixel_shuffle(grown.permute(0, 3, 1, 2), 2))


class Factorisation(GeneratorNet):
    size = 64

    def __init__(self, settings: Srivatsan) -> None:
        super().__init__()
        width, latent = settings.width, settings.latent
        widths = (1, width, 2 * width, 4 * width, 4 * width)
        halving = (layer(*pair, 4, stride=2, padding=1) for pair in pairwise(widths))
        self.encoder = nn.Sequential(*halving, nn.Flatten())
        self.letters = nn.Embedding(len(LETTERS), latent)
        self.describe = nn.Sequential(nn.Linear(widths[-1] * (self.size // 16) ** 2 + latent, 16 * width), nn.ReLU())
        self.posterior = nn.Sequential(nn.Linear(16 * width, 16 * width), nn.ReLU(), nn.Linear(16 * width, 2 * latent))
        self.start = nn.Sequential(
            nn.Linear(2 * latent, 4 * width * START**2), nn.ReLU(), nn.Unflatten(1, (4 * width, START, START))
        )
        self.doublings = nn.ModuleList(
            (StyledDoubling(latent, 4 * width, 2 * width), StyledDoubling(latent, 2 * width, width))
        )
        self.last = nn.ConvTranspose2d(width, 1, 4, stride=2, padding=1, bias=False)
        # An even first picture: the Cauchy loss forgives a few large coefficients, and would never undo a checkerboard.
        nn.init.zeros_(self.last.weight)

    def draw(
        self, references: torch.Tensor, shown: torch.Tensor, letters: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """The penalty is the latent's divergence from its prior. In use the latent is the posterior's mean."""
        features = self.encoder(references.flatten(0, 1)[:, None]).unflatten(0, shown.shape)
        pooled = self.describe(torch.cat([features, self.letters(shown)], 2)).amax(1)
        mean, log_variance = self.posterior(pooled).float().chunk(2, 1)
        style = mean + torch.randn_like(mean) * (log_variance / 2).exp() if self.training else mean
        content = self.letters(letters)
        maps = self.start(torch.cat([style[:, None].expand_as(content), content], 2).flatten(0, 1))
        for doubling in self.doublings:
            maps = doubling(maps, style)
        return self.last(maps) + USUAL_INK, (mean**2 + log_variance.exp() - log_variance - 1).sum() / 2
