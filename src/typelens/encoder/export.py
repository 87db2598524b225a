"""Turns the trained encoder into the ONNX file that the commands run."""

import tempfile
from pathlib import Path

import numpy as np
import onnx
import pandas as pd
import torch
from torch import nn

from typelens.artifacts import Arrays, Notes
from typelens.encoder.formats import STYLE_SIZE
from typelens.encoder.model import FontEncoder
from typelens.encoder.net import EncoderNet
from typelens.encoder.tiles import TILE
from typelens.encoder.tuning import thresholds, whitening
from typelens.encoder.views import Specimens
from typelens.quantise import convolutions_rounded, traced, write_network
from typelens.training import load_weights

MAX_FACES = 1000  # of each set
RANGE_BATCHES, RANGE_DESIGNS = 8, 16  # tiles that set the range of the 8-bit activations


class Whitened(nn.Module):
    def __init__(self, net: EncoderNet, mean: np.ndarray, matrix: np.ndarray) -> None:
        super().__init__()
        self.net = net
        self.mean, self.matrix = (nn.Buffer(torch.tensor(part, dtype=torch.float32)) for part in (mean, matrix))

    def forward(self, tiles: torch.Tensor) -> tuple[torch.Tensor, ...]:
        style, *others = self.net(tiles)
        return (style - self.mean) @ self.matrix, *others


def export_encoder(path: Path, weights: Arrays, notes: Notes, folder: Path, faces: pd.DataFrame, seed: int) -> None:
    """The whitening is fitted on training faces, and the thresholds on validation faces."""
    load_weights(net := EncoderNet(), weights)
    rng = np.random.default_rng(seed)
    shuffled = faces.sample(frac=1, random_state=rng)
    training, validation = (shuffled[shuffled["split"] == name].head(MAX_FACES) for name in ("train", "validation"))
    specimens = Specimens(folder, training)
    batches = [specimens.batch(RANGE_DESIGNS, rng)[0].reshape(-1, TILE, TILE) for _ in range(RANGE_BATCHES)]
    plain = _network(Whitened(net, np.zeros(STYLE_SIZE), np.eye(STYLE_SIZE)), batches)
    final = _network(Whitened(net, *whitening(_draft(plain), folder, training, rng)), batches)
    write_network(path, final, notes | thresholds(_draft(final), folder, validation, rng))


def _network(model: Whitened, batches: list[np.ndarray]) -> onnx.ModelProto:
    return convolutions_rounded(traced(model.eval(), "tiles", (2, TILE, TILE), free_axes=1), batches)


def _draft(network: onnx.ModelProto) -> FontEncoder:
    with tempfile.TemporaryDirectory() as scratch:
        write_network(path := Path(scratch, "draft.onnx"), network, {"families": [], "calibration": []})
        return FontEncoder(path)
