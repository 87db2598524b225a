"""Garfinkiel's three architectures (his section 3), with his numbers of hidden nodes."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import torch
from torch import nn
from torch.nn import functional

from typelens.config.schema import Garfinkiel
from typelens.latent.characters import CHARACTERS, SIZE, Draw
from typelens.tensors import tensor, to_numpy, unit_tensor
from typelens.training import CURVE_POINTS, Run, fit


@dataclass(frozen=True)
class Nodes:
    font: int
    character: int = 0
    shared: int = 0  # beside the others, feeding both outputs
    below: int = 0  # in a layer of their own, before the others


ARCHITECTURES = {
    "architecture 1": Nodes(font=10),
    "architecture 2": Nodes(font=15, character=10, shared=25),
    "architecture 3": Nodes(font=15, character=30, below=10),
}


class LatentNet(nn.Module):
    def __init__(self, nodes: Nodes, fonts: int) -> None:
        super().__init__()
        self.nodes = nodes
        self.below = nn.Sequential(nn.Linear(SIZE**2, nodes.below), nn.Tanh()) if nodes.below else nn.Identity()
        self.hidden = nn.Linear(nodes.below or SIZE**2, nodes.font + nodes.shared + nodes.character)
        self.font = nn.Linear(nodes.font + nodes.shared, fonts)
        self.character = nn.Linear(nodes.shared + nodes.character, len(CHARACTERS)) if nodes.character else None

    def forward(self, pictures: np.ndarray) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor | None]:
        """The latent font space, which is every node that feeds the font output; font logits; character logits."""
        hidden = self.hidden(self.below(unit_tensor(pictures).flatten(-2))).tanh()
        latent = hidden[..., : self.font.in_features]
        character = self.character(hidden[..., self.nodes.font :]) if self.character else None
        return latent, self.font(latent), character

    @torch.no_grad()
    def read(self, pictures: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Latent vectors, and the numbers of the fonts that it names."""
        latent, fonts, _ = self(pictures)
        return to_numpy(latent), to_numpy(fonts).argmax(-1)


def train_network(nodes: Nodes, draw: Draw, settings: Garfinkiel, run: Run) -> tuple[LatentNet, pd.DataFrame]:
    """Also its errors on the training and the held-out characters along the way (step, training, held_out)."""
    torch.manual_seed(run.seed)
    model = LatentNet(nodes, settings.fonts)
    fonts, characters = np.nonzero(~draw.held_out)
    errors, steps = [], iter(range(settings.steps))

    def batch_loss(rng: np.random.Generator) -> torch.Tensor:
        if (step := next(steps)) % max(1, settings.steps // CURVE_POINTS) == 0:
            wrong = model.read(draw.pictures[: settings.fonts])[1] != np.arange(settings.fonts)[:, None]
            errors.append((step, wrong[~draw.held_out].mean(), wrong[draw.held_out].mean()))
        rows = rng.integers(len(fonts), size=settings.batch)
        _, font, character = model(draw.pictures[fonts[rows], characters[rows]])
        loss = functional.cross_entropy(font, tensor(fonts[rows]))
        return loss if character is None else loss + functional.cross_entropy(character, tensor(characters[rows]))

    fit(model, batch_loss, settings, run)
    return model, pd.DataFrame(errors, columns=["step", "training", "held_out"])
