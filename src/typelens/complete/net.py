"""The network that draws a face's capitals from any of its others.

Each patch of a new letter attends to the patches of the references, so serifs and joins are copied, not recalled.
What the references leave open, such as a letter's exact width, would blur a regression and break its thin strokes.
In training a narrow, noisy hint gives that away, as in a conditional VAE. In use the hint is zero: the usual choice.
"""

from typing import NamedTuple

import torch
from torch import nn

from typelens.complete.formats import HINT_SIZE
from typelens.complete.letters import BOX_SIZE
from typelens.fonts.tables import LETTERS
from typelens.layers import layer, resnet_stage

GRID = 8  # patches a side
PATCH_SIZE, STYLE_SIZE = 128, 256
HEAD_SIZE = 64
USUAL_BOX = (0.0, 1.0, 0.06, 0.06, 0.85)  # in cap heights
BOX_SPREAD = 0.1


class Seen(NamedTuple):
    """What the encoder makes of each reference."""

    patches: torch.Tensor  # (face, reference, patch, feature)
    shapes: torch.Tensor  # (face, reference, feature)
    boxes: torch.Tensor  # (face, reference, box), guessed from the picture alone


def _dense(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.LayerNorm(inputs), nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs))


def _doubling(inputs: int, outputs: int) -> nn.Sequential:
    convolution = nn.ConvTranspose2d(inputs, outputs, 4, stride=2, padding=1, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Lookup(nn.Module):
    """Attention from (face, query, feature) to (face, key, feature), then a dense layer."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.query = nn.Sequential(nn.LayerNorm(size), nn.Linear(size, size))
        self.key_value, self.found = nn.Linear(size, 2 * size), nn.Linear(size, size)
        self.dense = _dense(size, 2 * size, size)

    def forward(self, queries: torch.Tensor, keys: torch.Tensor, mask: torch.Tensor | None) -> torch.Tensor:
        parts = (self.query(queries), *self.key_value(keys).chunk(2, 2))
        query, key, value = (part.unflatten(2, (-1, HEAD_SIZE)).transpose(1, 2) for part in parts)
        # Written out: on a CPU, torch's fused attention takes three times as long to train.
        scores = query / HEAD_SIZE**0.5 @ key.mT
        found = (scores if mask is None else scores.add_(~mask * scores.new_tensor(-1e4))).softmax(3) @ value
        queries = queries + self.found(found.transpose(1, 2).flatten(2))
        return queries + self.dense(queries)


class CompleterNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder = nn.Sequential(
            layer(1, 32, 4, stride=4, padding=0),
            layer(32, 64, 4, stride=2, padding=1),
            layer(64, PATCH_SIZE, 4, stride=2, padding=1),
            resnet_stage(PATCH_SIZE, PATCH_SIZE, 1),
        )
        self.summary = nn.Sequential(layer(PATCH_SIZE, 64, 2, stride=2, padding=0), nn.Flatten())
        self.shape = nn.Linear(64 * (GRID // 2) ** 2, STYLE_SIZE)
        self.shown_letter, self.wanted_letter = (nn.Embedding(len(LETTERS), STYLE_SIZE) for _ in range(2))
        self.own_box, self.box = (_dense(STYLE_SIZE, 128, BOX_SIZE) for _ in range(2))
        self.shown_box = nn.Linear(BOX_SIZE, STYLE_SIZE)
        self.shown = nn.Sequential(_dense(STYLE_SIZE, 2 * STYLE_SIZE, STYLE_SIZE), nn.LayerNorm(STYLE_SIZE))
        self.planners = nn.ModuleList(Lookup(STYLE_SIZE) for _ in range(2))
        self.hint = _dense(2 * STYLE_SIZE, STYLE_SIZE, 2 * HINT_SIZE)
        self.hinted = nn.Linear(HINT_SIZE, STYLE_SIZE)
        self.plan = nn.Sequential(_dense(STYLE_SIZE, 2 * STYLE_SIZE, STYLE_SIZE), nn.LayerNorm(STYLE_SIZE))
        self.sketch = nn.Sequential(nn.Linear(STYLE_SIZE, 32 * GRID**2), nn.Unflatten(2, (GRID**2, 32)))
        self.widen = nn.Linear(32, PATCH_SIZE)
        self.places = nn.Parameter(torch.randn(GRID**2 * PATCH_SIZE) / 2)
        self.key_style, self.key_norm = nn.Linear(STYLE_SIZE, PATCH_SIZE), nn.LayerNorm(PATCH_SIZE)
        self.styles = nn.ModuleList(nn.Linear(STYLE_SIZE, PATCH_SIZE) for _ in range(3))
        self.mixers = nn.ModuleList(
            nn.Sequential(layer(PATCH_SIZE, PATCH_SIZE), nn.Conv2d(PATCH_SIZE, PATCH_SIZE, 1)) for _ in range(3)
        )
        self.lookups = nn.ModuleList(Lookup(PATCH_SIZE) for _ in range(2))
        self.decoder = nn.Sequential(
            *(_doubling(PATCH_SIZE, 64), resnet_stage(64, 64, 1), _doubling(64, 32)),
            *(nn.Conv2d(32, 16, 3, padding=1), nn.PixelShuffle(4)),
        )
        self.usual = nn.Buffer(torch.tensor(USUAL_BOX), persistent=False)
        self.to(memory_format=torch.channels_last)

    def see(self, pictures: torch.Tensor, letters: torch.Tensor) -> Seen:
        """For 8-bit pictures (face, reference, y, x) of letters (face, reference)."""
        maps = self.encoder(pictures.flatten(0, 1)[:, None].float() / 255)
        shapes = self.shape(self.summary(maps)).unflatten(0, letters.shape) + self.shown_letter(letters)
        patches = maps.permute(0, 2, 3, 1).flatten(1, 2).unflatten(0, letters.shape)
        return Seen(patches, shapes, self.usual + BOX_SPREAD * self.own_box(shapes).float())

    def consider(
        self, seen: Seen, boxes: torch.Tensor, wanted: torch.Tensor, allowed: torch.Tensor | None = None
    ) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """Plans and boxes for the wanted letters, and patches to copy from. `allowed` is (wanted, reference)."""
        shown = self.shown(seen.shapes + self.shown_box((boxes - self.usual) / BOX_SPREAD))
        plans = self.wanted_letter(wanted)
        for planner in self.planners:
            plans = planner(plans, shown, allowed)
        keys = self.key_norm(seen.patches + self._places(seen.patches) + self.key_style(shown)[:, :, None])
        return plans, self.usual + BOX_SPREAD * self.box(plans).float(), keys.flatten(1, 2)

    def draw(
        self, plans: torch.Tensor, hints: torch.Tensor, keys: torch.Tensor, allowed: torch.Tensor | None = None
    ) -> torch.Tensor:
        """Log odds of ink, as (face, wanted, y, x)."""
        plans = self.plan(plans + self.hinted(hints))
        patches = self.widen(self.sketch(plans))
        patches = patches + self._places(patches)
        if allowed is not None:
            allowed = allowed.repeat_interleave(GRID**2, 0).repeat_interleave(GRID**2, 1)
        for depth, (style, mixer) in enumerate(zip(self.styles, self.mixers, strict=True)):
            if depth:
                patches = self.lookups[depth - 1](patches.flatten(1, 2), keys, allowed).reshape(patches.shape)
            patches = patches + style(plans)[:, :, None]
            patches = patches + mixer(_as_maps(patches)).permute(0, 2, 3, 1).reshape(patches.shape)
        return self.decoder(_as_maps(patches))[:, 0].unflatten(0, plans.shape[:2]).float()

    def _places(self, patches: torch.Tensor) -> torch.Tensor:
        return self.places.view(GRID**2, PATCH_SIZE).to(patches.dtype)


def _as_maps(patches: torch.Tensor) -> torch.Tensor:
    return patches.reshape(-1, GRID, GRID, PATCH_SIZE).permute(0, 3, 1, 2)
