"""Scores every generated glyph that was not a reference."""

import numpy as np
import pandas as pd

from typelens.fonts.glyphs import resize, stack_faces
from typelens.fonts.tables import LETTERS
from typelens.generate.metrics import compare
from typelens.generate.tables import GLYPH_SCORES, SCORED_SIZE
from typelens.progress import progress


def score_glyphs(
    generated: pd.DataFrame, glyphs: np.ndarray, attention: np.ndarray, lpips_letters: int
) -> pd.DataFrame:
    """LPIPS is slow, so it takes only some letters of each face: the same ones for every generator."""
    drawn, real, awareness = (
        resize(own, SCORED_SIZE) for own in (stack_faces(generated, generated["face"]), glyphs, attention)
    )
    faces, letters = np.nonzero([[letter not in shown for letter in LETTERS] for shown in generated["references"]])
    places = progress(zip(faces, letters, strict=True), "scoring glyphs", len(faces))
    scores = pd.DataFrame([compare(drawn[at], real[at], awareness[at]) for at in places])
    scores = scores.assign(
        face=generated["face"].to_numpy()[faces], letter=np.take(list(LETTERS), letters), lpips=np.nan
    )
    if lpips_letters:
        from typelens.generate.perceptual import Perceptual  # brings torch and timm

        some = scores.sample(frac=1, random_state=0).groupby("face").head(lpips_letters).index
        scores.loc[some, "lpips"] = Perceptual().distances(*(own[faces[some], letters[some]] for own in (drawn, real)))
    return GLYPH_SCORES.typed(scores)
