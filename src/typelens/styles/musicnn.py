"""The MTT_musicnn network (Pons and Serra), in NumPy on its makers' weights."""

import zipfile
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from typelens.styles.tf_checkpoint import read_checkpoint
from typelens.weights import MUSICNN, fetch

EPSILON = 1e-3  # TensorFlow's default for batch normalisation
BANDS = 96
FRAMES_AT_ONCE = 17  # the filters' responses to more would fall out of the cache


class Norm:
    def __init__(self, mean: np.ndarray, variance: np.ndarray, scale: np.ndarray, shift: np.ndarray) -> None:
        self.slope = scale / np.sqrt(variance + EPSILON)
        self._shift = shift - mean * self.slope

    def __call__(self, values: np.ndarray) -> np.ndarray:
        return values * self.slope + self._shift


class Convolution:
    """Filters, ReLU and batch norm, then the maximum over frequency. From (time, band) to (time, filter).

    The ReLU and the norm are monotonic, so they can wait until after the maximum. A filter whose norm falls is
    negated for it.
    """

    def __init__(self, norm: Norm, kernel: np.ndarray, bias: np.ndarray) -> None:
        self._sign, self._bias, self._norm = np.where(norm.slope < 0, -1, 1).astype(np.float32), bias, norm
        self._kernel = kernel[:, :, 0] * self._sign  # (time, band, filter)

    def __call__(self, picture: np.ndarray) -> np.ndarray:
        return self._norm((self._peaks(picture) * self._sign + self._bias).clip(0))

    def _spans(self, picture: np.ndarray) -> np.ndarray:
        """What the filters cover at each time: (time, lag, band)."""
        padded = np.pad(picture, (((len(self._kernel) - 1) // 2, len(self._kernel) // 2), (0, 0)))
        return sliding_window_view(padded, len(self._kernel), 0).swapaxes(1, 2)

    def _peaks(self, picture: np.ndarray) -> np.ndarray:
        """For filters that cover every band."""
        return self._spans(picture).reshape(len(picture), -1).copy() @ self._kernel.reshape(-1, len(self._bias))


class Rhythm(Convolution):
    """Long filters of one band."""

    def _peaks(self, picture: np.ndarray) -> np.ndarray:
        spans, kernel = self._spans(picture).swapaxes(1, 2), self._kernel[:, 0]
        starts = range(0, len(picture), FRAMES_AT_ONCE)
        return np.concatenate([(spans[t : t + FRAMES_AT_ONCE] @ kernel).max(1) for t in starts])


class Timbre(Convolution):
    """Filters of 38 and 67 bands, which slide over frequency as a product of Fourier transforms.

    At equal distances from its middle, a response is an even part plus and minus an odd part. So its peak needs only
    half of the inverse transform, and the whole is a quarter of the direct work.
    """

    def __init__(self, norm: Norm, kernel: np.ndarray, bias: np.ndarray) -> None:
        super().__init__(norm, kernel, bias)
        turns, middle = 2 * np.pi * np.fft.rfftfreq(BANDS), (BANDS - kernel.shape[1]) / 2
        waves = np.fft.rfft(self._kernel, BANDS, 1).conj() * np.exp(1j * turns * middle)[:, None]
        waves[:, 1:-1] *= 2  # each stands for its negative frequency too
        # Complex products as real ones: (part of the product, wave, lag and part of the picture, filter).
        parts = np.array([[waves.real, -waves.imag], [waves.imag, waves.real]], np.float32) / BANDS
        self._waves = parts.transpose(0, 3, 2, 1, 4).reshape(2, len(turns), -1, len(bias))
        angles = np.outer(np.arange(middle, -0.25, -1), turns)
        self._inverse = np.array([np.cos(angles), np.sin(angles)], np.float32)

    def _peaks(self, picture: np.ndarray) -> np.ndarray:
        waves = self._spans(np.fft.rfft(picture)).transpose(2, 0, 1).copy().view(np.float32)
        peaks = []
        for start in range(0, len(picture), FRAMES_AT_ONCE):
            products = waves[:, start : start + FRAMES_AT_ONCE] @ self._waves
            even, odd = self._inverse @ products.reshape(2, len(waves), -1)
            even += np.abs(odd, odd)
            peaks.append(even.max(0))
        return np.concatenate(peaks).reshape(len(picture), -1)


class Musicnn:
    def __init__(self, weights: dict[str, np.ndarray]) -> None:
        def layer(kind: str, number: int, names: str = "kernel bias") -> list[np.ndarray]:
            """TensorFlow numbers the layers of each kind as they are made: `conv2d`, `conv2d_1`, and so on."""
            return [weights[f"{kind}_{number}/{name}" if number else f"{kind}/{name}"] for name in names.split()]

        self._norms = [
            Norm(*layer("batch_normalization", n, "moving_mean moving_variance gamma beta")) for n in range(11)
        ]
        kinds = [Timbre] * 2 + [Rhythm] * 3 + [Convolution] * 3
        convolutions = [kind(self._norms[n + 1], *layer("conv2d", n)) for n, kind in enumerate(kinds)]
        self._front, self._middle = convolutions[:5], convolutions[5:]
        self._dense = [layer("dense", number) for number in (0, 1)]

    def __call__(self, patch: np.ndarray) -> np.ndarray:
        """The tag likelihoods of a log-mel patch (time, band)."""
        spectrum = self._norms[0](patch)
        layers = [np.hstack([convolve(spectrum) for convolve in self._front])]
        for number, convolve in enumerate(self._middle):
            layers.append(convolve(layers[-1]) + (layers[-1] if number else 0))
        features = np.hstack(layers)
        pooled = np.column_stack([features.max(0), features.mean(0)]).ravel()
        (inner, inner_bias), (outer, outer_bias) = self._dense
        hidden = (self._norms[9](pooled) @ inner + inner_bias).clip(0)
        return (1 + np.tanh((self._norms[10](hidden) @ outer + outer_bias) / 2)) / 2


@cache
def load_musicnn() -> Musicnn:
    with zipfile.ZipFile(fetch(MUSICNN)) as wheel:
        index, data = (wheel.read(f"musicnn/MTT_musicnn/{name}") for name in (".index", ".data-00000-of-00001"))
    return Musicnn(read_checkpoint(index, data))
