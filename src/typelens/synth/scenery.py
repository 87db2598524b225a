"""Makes clean ink look like a word cut from a video frame."""

from dataclasses import replace

import cv2
import numpy as np

from typelens.boxes import as_points
from typelens.media.jpeg import as_jpeg, decoded
from typelens.synth.backdrops import backdrop
from typelens.synth.finishes import any_finish, paint


def in_video(ink: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A colour picture of the word, loosely framed, over a wash or a photograph, perhaps outlined or shadowed."""
    height, width = ink.shape
    margins = rng.uniform(0.04, 0.45 if rng.random() < 0.25 else 0.2, (2, 2)) * height + 1
    size = np.ceil(margins.sum(0) + ink.shape[::-1]).astype(int)
    picture = backdrop(tuple(size.tolist()), rng)
    corners = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])
    tilt = np.exp(1j * rng.normal(0, 0.05 * height / max(width, height)))
    box = (
        as_points((corners.real * width + 1j * corners.imag * height) / 2 * tilt) + margins[0] + (width / 2, height / 2)
    )
    # Hollow or worn letters would be another design.
    paint(picture, ink, box, replace(any_finish(np.array(cv2.mean(picture)[:3]), rng), hollow=0.0, wear=None))
    return _worn(picture, rng, 0.4, 0.5)


def photograph(ink: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A grey picture of the word that keeps its design: not stretched or outlined, but soft, noisy and compressed."""
    alpha = _frame(ink, rng, 0.7 * (rng.random() < 0.4))
    ground = rng.uniform(0, 1)
    contrast = rng.uniform(0.2, 0.5 + abs(ground - 0.5)) * (1 if ground < 0.5 else -1)
    if rng.random() < 0.3:
        alpha += _texture(alpha.shape, rng) * np.float32(rng.uniform(0, 0.07))
    if rng.random() < 0.2:
        alpha += rng.standard_normal(alpha.shape, np.float32) * np.float32(rng.uniform(0, 0.06))
    return _worn((ground + np.float32(contrast) * alpha) * 255, rng, 0.8, 0.75)


def _worn(picture: np.ndarray, rng: np.random.Generator, blurred: float, compressed: float) -> np.ndarray:
    """As 8 bits, with these chances of blur and of JPEG."""
    if rng.random() < blurred:
        picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.3, 1.2))
    pixels = np.clip(picture, 0, 255).astype(np.uint8)
    if rng.random() < compressed:
        pixels = decoded(as_jpeg(pixels, int(rng.integers(25, 90))))
    return pixels


def _frame(ink: np.ndarray, rng: np.random.Generator, tilt: float) -> np.ndarray:
    """`tilt` is the spread of the angle in degrees."""
    height, width = ink.shape
    left, top, right, bottom = rng.uniform(0, 0.2, 4) * height + 4
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), rng.normal(0, tilt), 1)
    matrix[:, 2] += left, top
    size = round(width + left + right) + 1, round(height + top + bottom)
    return cv2.warpAffine(ink, matrix, size).astype(np.float32) / 255


def _texture(shape: tuple[int, ...], rng: np.random.Generator) -> np.ndarray:
    """Noise with a random grain each way, from gradients through blobs to streaks."""
    grains = [max(2, round(side / 2 ** rng.uniform(1.5, 6))) for side in shape]
    return cv2.resize(rng.standard_normal(grains, np.float32), shape[::-1], interpolation=cv2.INTER_CUBIC)
