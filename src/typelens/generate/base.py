"""What the generators of the comparison have in common."""

from abc import ABC, abstractmethod

import numpy as np
import torch
from torch import nn

from typelens.fonts.glyphs import resize
from typelens.fonts.tables import LETTERS
from typelens.tensors import tensor, to_numpy, unit_tensor


class GeneratorNet(nn.Module, ABC):
    size: int  # of its pictures, in pixels

    @abstractmethod
    def draw(
        self, references: torch.Tensor, shown: torch.Tensor, letters: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """Unbounded pictures (face × target, 1, y, x), and the model's own penalty, summed over the batch."""

    def forward(
        self, references: torch.Tensor, shown: torch.Tensor, letters: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """From references (face, reference, y, x) of the letters `shown`, draw `letters` as (face, target, y, x).

        The penalty is per pixel drawn, as the losses are.
        """
        drawn, penalty = self.draw(references, shown, letters)
        drawn = drawn[:, 0].unflatten(0, letters.shape).float()
        # Clamped in value, but with a slope left outside: most pixels are blank, and under L1 a sigmoid or a hard
        # clamp can settle on an empty picture that it cannot leave.
        inside = drawn.clamp(0, 1)
        return torch.lerp(inside, drawn, 0.1) if self.training else inside, penalty / drawn.numel()

    @torch.inference_mode()
    def alphabet(self, references: np.ndarray, shown: np.ndarray) -> np.ndarray:
        """All the capitals of one face, in 8 bits."""
        pictures, letters = unit_tensor(resize(references[None], self.size)), np.arange(len(LETTERS))
        drawn, _ = self(pictures, tensor(shown[None]), tensor(letters[None]))
        return (255 * to_numpy(drawn[0])).round().astype(np.uint8)
