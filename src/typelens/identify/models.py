"""Identifiers: a backbone shared by two letters, and a way to score the pair (thesis, 3.3.1)."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import ClassVar

import numpy as np
import torch
from timm.models.vision_transformer import VisionTransformer
from torch import nn
from torch.nn import functional

from typelens.artifacts import Tensors
from typelens.config.schema import Identifier
from typelens.device import unit_tensor
from typelens.identify.backbones import build_backbone
from typelens.training import load_weights, weights_of

IDENTIFIER = Tensors("identifier", 1)
BATCH_PIXELS = 2**19  # in one forward pass without gradients


class PairModel(nn.Module, ABC):
    trains_on_different_pairs: ClassVar[bool]

    def __init__(self, backbone: VisionTransformer) -> None:
        super().__init__()
        self.backbone = backbone

    def forward(self, glyphs: np.ndarray) -> torch.Tensor:
        """Class tokens of 8-bit glyphs (glyph, y, x)."""
        return self.backbone(unit_tensor(glyphs)[:, None] * 2 - 1)

    @abstractmethod
    def score(self, a: torch.Tensor, b: torch.Tensor) -> torch.Tensor:
        """Higher where two tokens are more likely of one font."""

    @abstractmethod
    def loss(self, a: torch.Tensor, b: torch.Tensor, face_a: torch.Tensor, face_b: torch.Tensor) -> torch.Tensor:
        """For a batch of pairs, given the number of each letter's face."""


class PairClassifier(PairModel):
    """The thesis's: two fully connected layers on the joined class tokens."""

    trains_on_different_pairs = True

    def __init__(self, backbone: VisionTransformer) -> None:
        super().__init__(backbone)
        width = backbone.embed_dim
        self.head = nn.Sequential(nn.Linear(2 * width, width), nn.ReLU(), nn.Linear(width, 1))

    def score(self, a: torch.Tensor, b: torch.Tensor) -> torch.Tensor:
        return self.head(torch.cat([a, b], 1))[:, 0]

    def loss(self, a: torch.Tensor, b: torch.Tensor, face_a: torch.Tensor, face_b: torch.Tensor) -> torch.Tensor:
        return functional.binary_cross_entropy_with_logits(self.score(a, b), (face_a == face_b).float())


class Contrastive(PairModel):
    """Each letter must pick its partners out of the whole batch, so n same pairs give n² comparisons."""

    trains_on_different_pairs = False
    TEMPERATURE = 0.1

    def score(self, a: torch.Tensor, b: torch.Tensor) -> torch.Tensor:
        return functional.cosine_similarity(a, b)

    def loss(self, a: torch.Tensor, b: torch.Tensor, face_a: torch.Tensor, face_b: torch.Tensor) -> torch.Tensor:
        tokens, faces = functional.normalize(torch.cat([a, b])), torch.cat([face_a, face_b])
        itself = torch.eye(len(faces), dtype=torch.bool, device=faces.device)
        logits = (tokens @ tokens.T / self.TEMPERATURE).masked_fill(itself, -1e4)
        partners = ((faces[:, None] == faces) & ~itself).float()
        return functional.cross_entropy(logits, partners / partners.sum(1, keepdim=True))


METHODS: dict[str, type[PairModel]] = {"contrastive": Contrastive, "pair_classifier": PairClassifier}


def build_identifier(method: str, backbone: str, size: int, pretrained: bool) -> PairModel:
    model = METHODS[method](build_backbone(backbone, size, pretrained))
    return model.to(memory_format=torch.channels_last)


def save_identifier(path: Path, model: PairModel, settings: Identifier) -> None:
    size = model.backbone.patch_embed.img_size[0]
    IDENTIFIER.write(path, weights_of(model), method=settings.method, backbone=settings.backbone, size=size)


def load_identifier(path: Path) -> PairModel:
    weights, notes = IDENTIFIER.read(path)
    model = build_identifier(**notes, pretrained=False)
    load_weights(model, weights)
    return model


def glyph_batches(glyphs: np.ndarray) -> list[np.ndarray]:
    """Glyphs (face, letter, y, x) as flat batches of a bounded size."""
    flat = glyphs.reshape(-1, *glyphs.shape[2:])
    return np.array_split(flat, -(-flat.size // BATCH_PIXELS))
