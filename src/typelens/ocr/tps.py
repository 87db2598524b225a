"""The thesis's recogniser, TPS-ResNet-BiLSTM-Attn. It reads Latin letters and digits, in lower case."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from typelens.device import device
from typelens.errors import InputError
from typelens.ocr.formats import TPS
from typelens.ocr.pickled import read_checkpoint
from typelens.ocr.protocols import Reading
from typelens.ocr.tps_net import END, SYMBOLS, TPSNet, as_input
from typelens.tensors import tensor, to_numpy
from typelens.training import load_weights


class TPSRecogniser:
    def __init__(self, weights: Path) -> None:
        if weights.suffix == ".safetensors":
            arrays, notes = TPS.read(weights)
            self._network = TPSNet(notes["width"], notes["hidden"], notes["blocks"])
            load_weights(self._network, arrays)
        else:
            self._network = _makers_network(weights)

    def read(self, crops: Sequence[np.ndarray]) -> list[Reading]:
        with torch.inference_mode():
            posteriors = to_numpy(self._network.speller(self._network(tensor(as_input(crops)))[0]).softmax(2))
        readings = []
        for steps in posteriors:
            symbols = steps.argmax(1)
            length = int(np.append(symbols <= END, True).argmax())
            places = (np.arange(length) + 0.5) / max(length, 1)
            readings.append(Reading("".join(SYMBOLS[s] for s in symbols[:length]), places, steps.max(1)[:length]))
        return readings


def _makers_network(path: Path) -> TPSNet:
    """Their names differ from ours, but their order does not. The spline's constants are computed, not loaded."""
    network = TPSNet()
    ours = network.state_dict()
    theirs = [value for name, value in read_checkpoint(path).items() if "GridGenerator" not in name]
    if [value.shape for value in theirs] != [value.shape for value in ours.values()]:
        raise InputError(f"{path} is not the case-insensitive TPS-ResNet-BiLSTM-Attn checkpoint", "no_weights")
    network.load_state_dict(dict(zip(ours, theirs, strict=True)))
    return network.to(device()).eval()
