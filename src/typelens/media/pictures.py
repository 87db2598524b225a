"""Pictures of text: reading them, and reducing their colours to one channel."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from typelens.errors import InputError

INK_LEVEL = 0.25  # share of the strongest contrast with the border from which a pixel counts as ink
MARGIN = 0.1  # left around the ink, in ink heights


def principal_grey(picture: np.ndarray) -> np.ndarray:
    """Project colours on their axis of greatest spread, which keeps red on equally bright green apart."""
    if picture.ndim == 2:
        return picture.astype(np.float32)
    colours = picture.reshape(-1, picture.shape[2]).astype(np.float32)
    colours -= colours.mean(0)
    axis = np.linalg.eigh(colours.T @ colours)[1][:, -1]
    return (colours @ axis).reshape(picture.shape[:2])


def read_word_picture(path: Path) -> np.ndarray:
    """One channel, upright, with loose margins cut off."""
    try:
        with Image.open(path) as file:
            upright = ImageOps.exif_transpose(file)
            pixels = np.asarray(upright if upright.mode[0] in "IF" else upright.convert("RGBA").convert("RGBa"))
    except (OSError, Image.DecompressionBombError) as error:
        raise InputError(f"cannot read the picture {path}: {error}", "unreadable") from error
    grey = principal_grey(pixels)
    contrast = np.abs(grey - np.median(np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]])))
    if contrast.max() < 1:
        raise InputError(f"the picture {path} is blank", "blank")
    ys, xs = np.nonzero(contrast > INK_LEVEL * contrast.max())
    margin = round(MARGIN * np.ptp(ys))
    return grey[max(0, ys.min() - margin) : ys.max() + margin + 1, max(0, xs.min() - margin) : xs.max() + margin + 1]
