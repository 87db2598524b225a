"""What stands for a whole face: the mean style of its capitals, of its small letters, and of its single characters."""

from pathlib import Path

import numpy as np

from typelens.encoder.model import FontEncoder, styles
from typelens.encoder.tiles import TILE, coverage
from typelens.fonts.raster import ink, open_font

EM = 88  # pixels
CAPITAL_WORDS = ("HAMBURG", "ROCKET", "SANDWICH", "LOVELY")
SMALL_WORDS = ("Hamburg", "someone", "Twilight", "dancer", "Spiky", "festival")
SINGLES = "AEGKMQRSaegst"


def face_styles(encoder: FontEncoder, path: Path, font_index: int, axes: str, lowercase: bool) -> np.ndarray:
    """(reference, style). A face without small letters is shown in capitals, not as its missing-glyph box."""
    font = open_font(path, EM, font_index, axes)
    groups = []
    for texts in (CAPITAL_WORDS, SMALL_WORDS, SINGLES):
        drawn = (ink(font, text if lowercase else text.upper()) for text in texts)
        groups.append([coverage(np.pad(np.asarray(one), 1)) for one in drawn if one])
    return styles(encoder.embed([group or groups[0] for group in groups], TILE))


def picture_scores(faces: np.ndarray, style: np.ndarray) -> np.ndarray:
    """Each face's (face, reference, style) likeness to one picture: that of its best-fitting reference."""
    return (faces.reshape(-1, len(style)) @ style).reshape(len(faces), -1).max(1)


def font_scores(faces: np.ndarray, query: np.ndarray) -> np.ndarray:
    """Each face's likeness to another face: the mean cosine, reference by reference."""
    return faces.reshape(len(faces), -1) @ query.ravel() / len(query)
