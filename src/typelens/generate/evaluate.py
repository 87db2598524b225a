"""Scores every generated glyph that was not a reference."""

import pandas as pd

from typelens.fonts.glyphs import resize, stack_faces
from typelens.fonts.tables import LETTERS
from typelens.generate.metrics import compare
from typelens.generate.tables import GLYPH_SCORES
from typelens.progress import progress


def score_glyphs(generated: pd.DataFrame, glyphs: pd.DataFrame, attention: pd.DataFrame) -> pd.DataFrame:
    drawn = stack_faces(generated, generated["face"])
    real, awareness = (resize(stack_faces(t, generated["face"]), drawn.shape[-1]) for t in (glyphs, attention))
    return GLYPH_SCORES.of(
        {"face": row.face, "letter": letter, **compare(drawn[f, i], real[f, i], awareness[f, i])}
        for f, row in enumerate(progress(generated.itertuples(), "scoring glyphs", len(generated)))
        for i, letter in enumerate(LETTERS)
        if letter not in row.references
    )
