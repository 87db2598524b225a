"""TPS-ResNet-BiLSTM-Attn (Baek et al., 2019), at any size.

Weights are declared in the order of its makers' checkpoint, which is how that is loaded.
"""

import string
from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np
import torch
from scipy.interpolate import RBFInterpolator
from torch import nn
from torch.nn import functional

from typelens.layers import layer, resnet_stage

START, END = 0, 1
SYMBOLS = ("", "", *string.digits, *string.ascii_lowercase)
SIZE = (100, 32)  # pixels
MAX_LETTERS = 25
# The thin-plate spline's 20 control points, along the top and bottom of the rectified word.
FIDUCIALS = np.array([(x, y) for y in (-1, 1) for x in np.linspace(-1, 1, 10)], np.float32)


def as_input(crops: Sequence[np.ndarray]) -> np.ndarray:
    """BGR crops as grey pictures from -1 to 1, each stretched to the one size."""
    greys = [cv2.resize(cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY), SIZE, interpolation=cv2.INTER_AREA) for crop in crops]
    return np.stack(greys)[:, None].astype(np.float32) / 127.5 - 1


class Rectifier(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        widths, layers = [1, width // 8, width // 4, width // 2, width], []
        for inputs, outputs in pairwise(widths):
            layers += [layer(inputs, outputs), nn.MaxPool2d(2) if outputs < width else nn.AdaptiveAvgPool2d(1)]
        self.features = nn.Sequential(*layers, nn.Flatten(), nn.Linear(width, width // 2), nn.ReLU())
        self.points = nn.Linear(width // 2, FIDUCIALS.size)
        self.points.weight.data.zero_()
        self.points.bias.data = torch.tensor(FIDUCIALS.ravel())
        # Where a spline takes each pixel is linear in where it takes the control points.
        pixels = np.stack(np.meshgrid(*((np.arange(side) + 0.5) * 2 / side - 1 for side in SIZE)), -1).reshape(-1, 2)
        spline = RBFInterpolator(FIDUCIALS, np.eye(len(FIDUCIALS)), kernel="thin_plate_spline")(pixels)
        self.spline = nn.Buffer(torch.tensor(spline, dtype=torch.float32), persistent=False)

    def forward(self, pictures: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        features = self.features(pictures)
        with torch.autocast(pictures.device.type, enabled=False):  # bfloat16 cannot address 100 pixels finely
            points = self.points(features.float()).unflatten(1, (-1, 2))
            grid = (self.spline @ points).unflatten(1, SIZE[::-1])
            return functional.grid_sample(pictures, grid, padding_mode="border", align_corners=True), points


class BothWays(nn.Module):
    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(inputs, hidden, batch_first=True, bidirectional=True)
        self.mix = nn.Linear(2 * hidden, hidden)

    def forward(self, columns: torch.Tensor) -> torch.Tensor:
        return self.mix(self.lstm(columns)[0])


class Speller(nn.Module):
    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.keys, self.query = nn.Linear(hidden, hidden, bias=False), nn.Linear(hidden, hidden)
        self.energy = nn.Linear(hidden, 1, bias=False)
        self.cell = nn.LSTMCell(hidden + len(SYMBOLS), hidden)
        self.symbol = nn.Linear(hidden, len(SYMBOLS))

    def forward(self, columns: torch.Tensor, taught: torch.Tensor | None = None) -> torch.Tensor:
        """Logits (word, step, symbol). Each step is told the `taught` symbol before it, or else its own last guess."""
        keys, state = self.keys(columns), (torch.zeros_like(columns[:, 0]),) * 2
        last, steps = torch.full((len(columns),), START, device=columns.device), []
        ended = torch.zeros_like(last, dtype=torch.bool)
        for step in range(MAX_LETTERS + 1 if taught is None else taught.shape[1]):
            attention = self.energy((keys + self.query(state[0])[:, None]).tanh()).softmax(1)
            state = self.cell(
                torch.cat([(attention * columns).sum(1), functional.one_hot(last, len(SYMBOLS))], 1), state
            )
            steps.append(self.symbol(state[0]))
            last = steps[-1].argmax(1) if taught is None else taught[:, step]
            if taught is None and (ended := ended | (last == END)).all():
                break
        return torch.stack(steps, 1)


class TPSNet(nn.Module):
    """The defaults are the makers' size."""

    def __init__(self, width: int = 512, hidden: int = 256, blocks: Sequence[int] = (1, 2, 5, 3)) -> None:
        super().__init__()
        self.rectifier = Rectifier(width)
        self.resnet = nn.Sequential(
            *(layer(1, width // 16), layer(width // 16, width // 8), nn.MaxPool2d(2)),
            *(resnet_stage(width // 8, width // 4, blocks[0]), layer(width // 4, width // 4), nn.MaxPool2d(2)),
            *(resnet_stage(width // 4, width // 2, blocks[1]), layer(width // 2, width // 2)),
            nn.MaxPool2d(2, (2, 1), (0, 1)),
            *(resnet_stage(width // 2, width, blocks[2]), layer(width, width), resnet_stage(width, width, blocks[3])),
            *(layer(width, width, 2, stride=(2, 1), padding=(0, 1)), layer(width, width, 2, padding=0)),
        )
        self.context = nn.Sequential(BothWays(width, hidden), BothWays(hidden, hidden))
        self.speller = Speller(hidden)
        self.to(memory_format=torch.channels_last)

    def forward(self, pictures: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """The features of each column for the speller, and the control points that were found."""
        rectified, points = self.rectifier(pictures)
        return self.context(self.resnet(rectified).mean(2).transpose(1, 2)), points
