"""The MTT_musicnn network (Pons and Serra), run in torch on its makers' weights."""

import zipfile

import numpy as np
import torch
from torch.nn import functional

from typelens.device import tensor, to_numpy
from typelens.styles.tf_checkpoint import read_checkpoint
from typelens.weights import MUSICNN, fetch

EPSILON = 1e-3  # TensorFlow's default for batch normalisation


class Musicnn:
    """TensorFlow numbers the layers of each kind as they are made: `conv2d`, `conv2d_1`, and so on."""

    def __init__(self) -> None:
        with zipfile.ZipFile(fetch(MUSICNN)) as wheel:
            index, data = (wheel.read(f"musicnn/MTT_musicnn/{name}") for name in (".index", ".data-00000-of-00001"))
        self._weights = {name: tensor(array) for name, array in read_checkpoint(index, data).items()}

    @torch.inference_mode()
    def __call__(self, patches: np.ndarray) -> np.ndarray:
        """Tag likelihoods (patch, tag) of log-mel patches (patch, time, band)."""
        spectrum = self._normalise(tensor(patches)[:, None], 0)
        # Two wide filters for timbre and three long ones for rhythm, each pooled over frequency.
        layers = [torch.cat([self._convolve(spectrum, number) for number in range(5)], 1)]
        for number in (5, 6, 7):
            deeper = self._convolve(layers[-1].transpose(1, 2)[:, None], number)
            layers.append(deeper if number == 5 else deeper + layers[-1])
        features = torch.cat(layers, 1)
        pooled = torch.stack([features.amax(2), features.mean(2)], 2).flatten(1)
        hidden = self._dense(self._normalise(pooled, 9), 0).relu()
        return to_numpy(self._dense(self._normalise(hidden, 10), 1).sigmoid())

    def _layer(self, kind: str, number: int, *names: str) -> list[torch.Tensor]:
        return [self._weights[f"{kind}_{number}/{name}" if number else f"{kind}/{name}"] for name in names]

    def _convolve(self, picture: torch.Tensor, number: int) -> torch.Tensor:
        """From (patch, 1, time, band) to (patch, filter, time), keeping the length in time."""
        kernel, bias = self._layer("conv2d", number, "kernel", "bias")
        padded = functional.pad(picture, (0, 0, (len(kernel) - 1) // 2, len(kernel) // 2))
        return self._normalise(functional.conv2d(padded, kernel.permute(3, 2, 0, 1), bias).relu_(), number + 1).amax(3)

    def _normalise(self, values: torch.Tensor, number: int) -> torch.Tensor:
        names = "moving_mean", "moving_variance", "gamma", "beta"
        mean, variance, scale, shift = self._layer("batch_normalization", number, *names)
        return functional.batch_norm(values, mean, variance, scale, shift, eps=EPSILON)

    def _dense(self, values: torch.Tensor, number: int) -> torch.Tensor:
        kernel, bias = self._layer("dense", number, "kernel", "bias")
        return values @ kernel + bias
