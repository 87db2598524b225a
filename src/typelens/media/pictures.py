"""Pictures of text: reading them, and reducing their colours to one channel."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from typelens.errors import InputError

INK_LEVEL = 0.25  # share of the strongest contrast with the border from which a pixel counts as ink
MIN_CONTRAST = 6  # of 255: less is the noise of a blank JPEG
MAX_PIXELS = 80_000_000
MARGIN = 0.1  # left around the ink, in ink heights


def principal_grey(picture: np.ndarray) -> np.ndarray:
    """Project colours on their axis of greatest spread, which keeps red on equally bright green apart."""
    if picture.ndim == 2:
        return picture.astype(np.float32)
    colours = picture.reshape(-1, picture.shape[2]).astype(np.float32)
    colours -= colours.mean(0)
    axis = np.linalg.eigh(colours.T @ colours)[1][:, -1]
    return (colours @ axis).reshape(picture.shape[:2])


def border_of(grey: np.ndarray) -> np.ndarray:
    return np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]])


def read_picture(path: Path) -> np.ndarray:
    """One channel, upright, on a scale of 255."""
    try:
        with Image.open(path) as file:
            if file.width * file.height > MAX_PIXELS:
                raise Image.DecompressionBombError(f"it has over {MAX_PIXELS:,} pixels")
            upright = ImageOps.exif_transpose(file)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"cannot read the picture {path}: {reason}", "unreadable") from error
    if upright.mode.startswith("I;16"):
        pixels = np.asarray(upright) / 257
    elif upright.has_transparency_data:
        pixels = np.asarray(upright.convert("RGBA").convert("RGBa"))
    else:
        pixels = np.asarray(upright if upright.mode in ("L", "I", "F") else upright.convert("RGB"))
    return unless_blank(principal_grey(pixels), path)


def unless_blank(grey: np.ndarray, path: Path) -> np.ndarray:
    if not np.ptp(grey) >= MIN_CONTRAST:
        raise InputError(f"the picture {path} is blank", "blank")
    return grey


def trimmed(grey: np.ndarray) -> np.ndarray:
    """With loose margins cut off."""
    contrast = np.abs(grey - np.median(border_of(grey)))
    ys, xs = np.nonzero(contrast >= INK_LEVEL * contrast.max())
    margin = round(MARGIN * np.ptp(ys))
    return grey[max(0, ys.min() - margin) : ys.max() + margin + 1, max(0, xs.min() - margin) : xs.max() + margin + 1]
