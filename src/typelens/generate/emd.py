"""EMD (Zhang et al., "Separating Style and Content"): two encoders, a bilinear mixer and a decoder with skips."""

from itertools import pairwise

import numpy as np
import torch
from PIL import ImageFont
from torch import nn

from typelens.config.schema import Emd, Glyphs
from typelens.fonts.raster import OVERSAMPLING, fitted_capitals
from typelens.generate.base import GeneratorNet

WIDTHS = (1, 2, 4, 8, 8, 8, 8, 8)  # as multiples of the first layer's
SIDES = (80, 40, 20, 10, 5, 3, 2, 1)


def _encoder(inputs: int, widths: list[int]) -> nn.ModuleList:
    convolutions = [nn.Conv2d(inputs, widths[0], 5, padding=2, bias=False)]
    convolutions += [nn.Conv2d(*pair, 3, stride=2, padding=1, bias=False) for pair in pairwise(widths)]
    return nn.ModuleList(
        nn.Sequential(one, nn.BatchNorm2d(one.out_channels), nn.LeakyReLU(0.2)) for one in convolutions
    )


def _growing(inputs: int, outputs: int, side: int) -> nn.Sequential:
    convolution = nn.ConvTranspose2d(inputs, outputs, 3, stride=2, padding=1, output_padding=1 - side % 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class EMD(GeneratorNet):
    size = SIDES[0]

    def __init__(self, settings: Emd, references: int) -> None:
        super().__init__()
        widths = [settings.width * multiple for multiple in WIDTHS]
        self.style, self.content = (_encoder(inputs, [*widths[:-1], settings.mixer]) for inputs in (references, 1))
        self.mixer = nn.Parameter(torch.randn((settings.mixer,) * 3) / settings.mixer)
        joined = [*(2 * width for width in widths[1:-1]), 2 * settings.mixer]
        self.decoder = nn.ModuleList(map(_growing, joined[::-1], widths[-2::-1], SIDES[-2::-1]))
        self.last, self.last_skip = (nn.Conv2d(widths[0], 1, 5, padding=2) for _ in range(2))
        # The thesis gives the content in one simple sans-serif font. This is the one inside Pillow, Aileron.
        plain = ImageFont.load_default(OVERSAMPLING * self.size)
        assert isinstance(plain, ImageFont.FreeTypeFont)
        self.plain = nn.Buffer(torch.tensor(np.float32(fitted_capitals(plain, self.size, Glyphs().margin) / 255)))

    def draw(
        self, references: torch.Tensor, shown: torch.Tensor, letters: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        style, contents = references, [self.plain[:, None]]
        for style_layer, content_layer in zip(self.style, self.content, strict=True):
            style = style_layer(style)
            contents.append(content_layer(contents[-1]))
        mixed = torch.einsum("fs,sco,ftc->fto", style.flatten(1), self.mixer, contents[-1].flatten(1)[letters])
        maps = mixed.flatten(0, 1)[..., None, None]
        for grow in self.decoder:
            joined = torch.cat([maps, _picked(contents.pop(), letters)], 1)
            maps = grow(joined.contiguous(memory_format=torch.channels_last))
        # One convolution over both, in two halves: the content's is then worked out once a letter.
        return self.last(maps) + _picked(self.last_skip(contents.pop()), letters), maps.new_zeros(())


def _picked(maps: torch.Tensor, letters: torch.Tensor) -> torch.Tensor:
    return maps.permute(0, 2, 3, 1).index_select(0, letters.flatten()).permute(0, 3, 1, 2)
