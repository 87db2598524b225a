"""What is fitted after training: a whitening of the style space, and the thresholds."""

from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from typelens.artifacts import Notes
from typelens.config.schema import Glyphs
from typelens.encoder.model import FontEncoder, evidence, styles
from typelens.encoder.references import face_styles
from typelens.encoder.tiles import TILE, coverage
from typelens.fonts.glyphs import render_glyphs, stack_faces
from typelens.fonts.pairs import pairs_among
from typelens.fonts.raster import ink, open_font
from typelens.progress import progress
from typelens.synth.lettering import LETTER_POOL
from typelens.synth.scenery import photograph

CASES = (str.upper, str.title, str.lower)
OWN_REFERENCE = [0, 1, 1]  # of each case
EM_RANGE = (48, 97)  # pixels
SHRINKAGE = 0.02  # share of the mean variance added in every direction, so that no noise is blown up
MISSED_SHARE = 0.02  # of pictures, whose own font is not called close


def whitening(
    encoder: FontEncoder, folder: Path, faces: pd.DataFrame, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """A mean and a matrix that shrink the directions in which a word's letters, not its font, move its vector."""
    references, words = _references_and_words(encoder, folder, faces, rng)
    strays = np.concatenate(words - references[:, OWN_REFERENCE]).astype(np.float64)
    variances, directions = np.linalg.eigh(strays.T @ strays / len(strays))
    return references.mean((0, 1)), directions / np.sqrt(variances + SHRINKAGE * variances.mean())


def thresholds(encoder: FontEncoder, folder: Path, faces: pd.DataFrame, rng: np.random.Generator) -> Notes:
    """`calibration` turns evidence into log odds. `close` holds the scores that a picture's own font seldom misses."""
    capitals = stack_faces(render_glyphs(folder, faces, Glyphs(size=2 * TILE)), faces["face"])
    rows = encoder.encode(capitals).reshape(*capitals.shape[:2], -1)
    pairs = pairs_among(np.arange(len(faces)), rng)
    found = evidence(rows[pairs["face_a"], pairs["letter_a"]], rows[pairs["face_b"], pairs["letter_b"]])
    fitted = LogisticRegression().fit(found, pairs["same"])
    references, words = _references_and_words(encoder, folder, faces, rng)
    close = {
        kind: float(np.quantile((pictures @ references.mT).max(2), MISSED_SHARE))
        for kind, pictures in (("letter", styles(rows)), ("word", words))
    }
    return {"calibration": [*fitted.coef_[0].tolist(), float(fitted.intercept_[0])], "close": close}


def _references_and_words(
    encoder: FontEncoder, folder: Path, faces: pd.DataFrame, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Style vectors (face, reference, style), and those (face, case, style) of worn pictures of made-up words."""
    references, words = [], []
    for face in progress(faces.itertuples(), "drawing words", len(faces)):
        references.append(face_styles(encoder, folder / face.file, face.font_index, face.axes, face.lowercase))
        font = open_font(folder / face.file, int(rng.integers(*EM_RANGE)), face.font_index, face.axes)
        texts = (case("".join(rng.choice(LETTER_POOL, rng.integers(4, 9)))) for case in CASES)
        drawn = (ink(font, text if face.lowercase else text.upper()) or ink(font, "HOME") for text in texts)
        words.append(styles(encoder.embed([coverage(photograph(np.asarray(one), rng))] for one in drawn)))
    return np.stack(references), np.stack(words)
