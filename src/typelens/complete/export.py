"""Turns the trained completer into the ONNX file that `complete` runs."""

from pathlib import Path

import torch
from torch import nn

from typelens.artifacts import Arrays, Notes
from typelens.complete.formats import HINT_SIZE
from typelens.complete.letters import BOX_SIZE, SIZE
from typelens.complete.net import CompleterNet
from typelens.quantise import halved, traced_with, write_network
from typelens.training import load_weights


class OneFace(nn.Module):
    def __init__(self, net: CompleterNet) -> None:
        super().__init__()
        self.net = net

    def forward(
        self,
        pictures: torch.Tensor,
        shown: torch.Tensor,
        boxes: torch.Tensor,
        wanted: torch.Tensor,
        hints: torch.Tensor,
    ) -> tuple[torch.Tensor, ...]:
        """The wanted letters' ink and boxes, and the references' boxes as their pictures suggest them."""
        seen = self.net.see(pictures[None], shown[None])
        plans, placed, keys = self.net.consider(seen, boxes[None], wanted[None])
        return self.net.draw(plans, hints[None], keys)[0].sigmoid(), placed[0], seen.boxes[0]


def export_completer(path: Path, weights: Arrays, notes: Notes) -> None:
    load_weights(net := CompleterNet(), weights)
    examples = {
        "pictures": torch.zeros(3, SIZE, SIZE, dtype=torch.uint8),
        "shown": torch.arange(3),
        "boxes": torch.zeros(3, BOX_SIZE),
        "wanted": torch.arange(5),
        "hints": torch.zeros(5, HINT_SIZE),
    }
    model = OneFace(net).eval().to(memory_format=torch.contiguous_format)
    write_network(path, halved(traced_with(model, examples, free_axes=1)), notes)
