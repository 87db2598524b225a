"""The two networks that can estimate font style. Each takes 8-bit views (view, y, x) and gives class logits."""

from pathlib import Path

import torch
from torch import nn

from typelens.encoder.net import WIDTH
from typelens.encoder.unpack import unpack_encoder
from typelens.styles.estimator import GROUND
from typelens.styles.tables import FONT_CLASSES


class EncoderEstimator(nn.Module):
    """The font encoder, which has learned what tells designs apart, under a new last layer."""

    def __init__(self, encoder: Path, samples: torch.Tensor) -> None:
        super().__init__()
        self.encoder = unpack_encoder(encoder, 255 * _ink(samples))
        self.head = nn.Sequential(nn.Dropout(0.3), nn.Linear(WIDTH, len(FONT_CLASSES)))

    def forward(self, views: torch.Tensor) -> torch.Tensor:
        return self.head(self.encoder.attend(255 * _ink(views))[0]).float()


class ResnetEstimator(nn.Module):
    def __init__(self, pretrained: bool) -> None:
        from typelens.pretrained import RESNET_18, from_timm  # timm takes seconds to import

        super().__init__()
        self.resnet = from_timm(RESNET_18, pretrained, num_classes=len(FONT_CLASSES))
        self.to(memory_format=torch.channels_last)

    def forward(self, views: torch.Tensor) -> torch.Tensor:
        return self.resnet(_ink(views)[:, None]).float()


def _ink(views: torch.Tensor) -> torch.Tensor:
    return (views.float() - GROUND) / (255 - GROUND)
