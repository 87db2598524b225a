"""Identifiers: a backbone shared by two letters, and a way to score the pair (thesis, 2.3 and 3.3.1)."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, cast

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from typelens.identify.backbones import inked_keys
from typelens.identify.losses import balanced_loss, ranking_loss
from typelens.progress import progress
from typelens.tensors import mixed_precision, tensor, to_numpy, unit_tensor

BATCH_PIXELS = 2**19  # in one forward pass without gradients


class GlyphModel(nn.Module):
    def __init__(self, backbone: Any, ink_only: bool = False) -> None:
        super().__init__()
        self.backbone, self.ink_only = backbone, ink_only

    def features(self, glyphs: np.ndarray) -> torch.Tensor:
        """The backbone's vectors of 8-bit glyphs (glyph, y, x)."""
        ink = unit_tensor(glyphs)[:, None]
        options = {"attn_mask": inked_keys(self.backbone, ink)} if self.ink_only else {}
        return self.backbone(ink * 2 - 1, **options)

    def forward(self, glyphs: np.ndarray) -> torch.Tensor:
        """All the work that needs only one glyph."""
        return self.features(glyphs)

    @torch.inference_mode()
    def encode(self, glyphs: np.ndarray) -> np.ndarray:
        with mixed_precision():
            return np.concatenate([to_numpy(self(batch)) for batch in progress(glyph_batches(glyphs), "encoding")])


class PairModel(GlyphModel, ABC):
    @abstractmethod
    def score(self, a: torch.Tensor, b: torch.Tensor) -> torch.Tensor:
        """Higher where two encoded glyphs are more likely of one font."""

    @abstractmethod
    def all_pairs_loss(self, encoded: torch.Tensor, same: torch.Tensor, different: torch.Tensor) -> torch.Tensor:
        """Over every pair in a batch; `same` and `different` are square masks."""

    @torch.inference_mode()
    def compare(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return to_numpy(self.score(tensor(a), tensor(b)))


class PairClassifier(PairModel):
    """The thesis's: fully connected layers on the two joined vectors.

    The first layer is a sum of one term for each letter, so it too runs once a glyph and not once a pair.
    """

    def __init__(self, backbone: Any, ink_only: bool = False, hidden: Sequence[int] = (), dropout: float = 0) -> None:
        super().__init__(backbone, ink_only)
        widths = [2 * backbone.num_features, *(hidden or [backbone.num_features])]
        self.head = nn.Sequential(nn.Linear(*widths[:2]))
        for inputs, outputs in zip(widths[1:], [*widths[2:], 1], strict=True):
            self.head.extend([nn.Sequential(nn.ReLU(), nn.Dropout(dropout)), nn.Linear(inputs, outputs)])

    def forward(self, glyphs: np.ndarray) -> torch.Tensor:
        features, first = self.features(glyphs), cast(nn.Linear, self.head[0])
        return torch.cat([functional.linear(features, half, first.bias / 2) for half in first.weight.chunk(2, 1)], 1)

    def score(self, a: torch.Tensor, b: torch.Tensor) -> torch.Tensor:
        return self.head[1:](a.chunk(2, -1)[0] + b.chunk(2, -1)[1])[..., 0].float()

    def all_pairs_loss(self, encoded: torch.Tensor, same: torch.Tensor, different: torch.Tensor) -> torch.Tensor:
        half = len(encoded) // 2
        scores = self.score(encoded[:half, None], encoded[None, half:])
        return balanced_loss(scores, same[:half, half:], different[:half, half:])


class Contrastive(PairModel):
    """Each letter must pick its partners out of the whole batch, by cosine."""

    TEMPERATURE = 0.1

    def score(self, a: torch.Tensor, b: torch.Tensor) -> torch.Tensor:
        return functional.cosine_similarity(a, b)

    def all_pairs_loss(self, encoded: torch.Tensor, same: torch.Tensor, different: torch.Tensor) -> torch.Tensor:
        return ranking_loss(functional.normalize(encoded), same, different, self.TEMPERATURE)


METHODS: dict[str, type[PairModel]] = {"contrastive": Contrastive, "pair_classifier": PairClassifier}


def glyph_batches(glyphs: np.ndarray) -> list[np.ndarray]:
    """Glyphs (…, y, x) as flat batches of a bounded size."""
    flat = glyphs.reshape(-1, *glyphs.shape[-2:])
    return np.array_split(flat, -(-flat.size // BATCH_PIXELS))
