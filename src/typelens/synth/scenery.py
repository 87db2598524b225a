"""Makes clean ink look like a word cut from a video frame."""

import cv2
import numpy as np


def dress(ink: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A grey picture of the word, loosely framed, on a textured ground, perhaps outlined, shadowed or blurred."""
    alpha = _frame(ink, rng, rng.uniform(0.85, 1.18), 1.2)
    height, width = alpha.shape
    ground = rng.uniform(0, 1)
    colour = ground + rng.uniform(0.25, 0.5 + abs(ground - 0.5)) * (1 if ground < 0.5 else -1)
    contrast = abs(colour - ground)
    picture = ground + _texture(alpha.shape, rng) * np.float32(contrast * rng.choice([0.0, 0.05, 0.15, 0.25]))
    if rng.random() < 0.2:
        for x0, y0, x1, y1 in (rng.random((rng.integers(1, 8), 4)) * [width, height, width, height]).astype(int):
            shade = ground + contrast * rng.uniform(-0.5, 0.5)
            cv2.line(picture, (x0, y0), (x1, y1), shade, int(rng.integers(1, 5)))
    if (effect := rng.random()) < 0.25:
        if effect < 0.1:
            backing = cv2.dilate(alpha, np.ones((3, 3), np.uint8))
        else:
            backing = cv2.GaussianBlur(np.roll(alpha, rng.integers(0, 4, 2), (0, 1)), (0, 0), rng.uniform(0.5, 3))
        picture += backing * (ground + (colour - ground) * rng.uniform(-0.6, 0.4) - picture)
    picture += alpha * (colour - picture)
    return _worn(picture, rng, 0.5, 0.4)


def photograph(ink: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A grey picture of the word that keeps its design: not stretched or outlined, but soft, noisy and compressed."""
    alpha = _frame(ink, rng, 1.0, 0.7 * (rng.random() < 0.4), 4)
    ground = rng.uniform(0, 1)
    contrast = rng.uniform(0.2, 0.5 + abs(ground - 0.5)) * (1 if ground < 0.5 else -1)
    if rng.random() < 0.3:
        alpha += _texture(alpha.shape, rng) * np.float32(rng.uniform(0, 0.07))
    if rng.random() < 0.2:
        alpha += rng.standard_normal(alpha.shape, np.float32) * np.float32(rng.uniform(0, 0.06))
    return _worn(ground + np.float32(contrast) * alpha, rng, 0.8, 0.75)


def _worn(picture: np.ndarray, rng: np.random.Generator, blurred: float, compressed: float) -> np.ndarray:
    """As 8 bits, with these chances of blur and of JPEG."""
    if rng.random() < blurred:
        picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.3, 1.2))
    pixels = np.clip(picture * 255, 0, 255).astype(np.uint8)
    if rng.random() < compressed:
        jpeg = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(25, 90))])[1]
        pixels = cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE)
    return pixels


def _frame(ink: np.ndarray, rng: np.random.Generator, stretch: float, tilt: float, margin: int = 0) -> np.ndarray:
    """`tilt` is the spread of the angle in degrees, and `margin` the least border in pixels."""
    height, width = ink.shape
    left, top, right, bottom = rng.uniform(0, 0.2, 4) * height + margin
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), rng.normal(0, tilt), 1)
    matrix[0] *= stretch
    matrix[:, 2] += left, top
    size = round(width * stretch + left + right) + 1, round(height + top + bottom)
    return cv2.warpAffine(ink, matrix, size).astype(np.float32) / 255


def _texture(shape: tuple[int, ...], rng: np.random.Generator) -> np.ndarray:
    """Noise with a random grain each way, from gradients through blobs to streaks."""
    grains = [max(2, round(side / 2 ** rng.uniform(1.5, 6))) for side in shape]
    return cv2.resize(rng.standard_normal(grains, np.float32), shape[::-1], interpolation=cv2.INTER_CUBIC)
