"""Whether attention maps mean anything: the patches that they stress must matter more than others."""

import numpy as np
import pandas as pd

from typelens.identify.evaluate import Comparer, family_interval, judged
from typelens.identify.tables import HIDING

SHARES = (0.1, 0.25)  # of a glyph's inked patches


def hiding_test(
    model: Comparer, glyphs: np.ndarray, maps: np.ndarray, faces: pd.DataFrame, pairs: pd.DataFrame, threshold: float
) -> pd.DataFrame:
    """Accuracy with patches of both letters blanked, and how far it lies below that with random inked patches."""
    used, places = np.unique(pairs[["face_a", "face_b"]].to_numpy(), return_inverse=True)
    glyphs, maps, faces = glyphs[used], maps[used], faces.iloc[used]
    pairs = pairs.assign(face_a=places[:, 0], face_b=places[:, 1])
    ink = patch_ink(glyphs, maps.shape[-1])
    chance = np.random.default_rng(0).random(ink.shape)
    # The most attended patches may be blank. Ties in the 8-bit maps are broken at random.
    orders = {"random inked": (ink > 0) + chance, "most attended": maps + chance, "most inked": ink + chance}
    rows = []
    for share in SHARES:
        counts = np.ceil(share * (ink > 0).sum((-2, -1)))
        right = {}
        for name, order in orders.items():
            called, summary = judged(model, hide(glyphs, order, counts), faces, pairs, threshold)
            right[name] = (called["predicted"] == called["same"]).to_numpy(float)
            harm = right["random inked"] - right[name]
            rows.append((share, name, summary["accuracy"], harm.mean(), *family_interval(harm, pairs, faces)))
    return HIDING.of(rows)


def patch_ink(glyphs: np.ndarray, grid: int) -> np.ndarray:
    side = glyphs.shape[-1] // grid
    cut = glyphs[..., : grid * side, : grid * side]
    return cut.reshape(*glyphs.shape[:-2], grid, side, grid, side).sum((-3, -1))


def hide(glyphs: np.ndarray, order: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Blank each glyph's `counts` patches that are highest in `order` (…, row, column)."""
    ranks = (-order.reshape(*counts.shape, -1)).argsort(-1).argsort(-1).reshape(order.shape)
    patch_of = np.minimum(np.arange(glyphs.shape[-1]) // (glyphs.shape[-1] // order.shape[-1]), order.shape[-1] - 1)
    return glyphs * (ranks >= counts[..., None, None])[..., patch_of[:, None], patch_of]
