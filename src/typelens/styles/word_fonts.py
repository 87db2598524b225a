"""Font style (thesis, 4.4.2): the six likelihoods of each tracked word."""

from pathlib import Path

import pandas as pd

from typelens.media.jpeg import decoded
from typelens.styles.estimator import FontEstimator
from typelens.styles.tables import FONT_CLASSES, WORD_FONTS


def estimate_word_fonts(sightings: pd.DataFrame, estimator: Path) -> pd.DataFrame:
    """A track's style is the mean over its kept crops."""
    kept = sightings.dropna(subset="crop")
    likelihoods = pd.DataFrame(
        FontEstimator(estimator).estimate(map(decoded, kept["crop"])), columns=list(FONT_CLASSES)
    )
    return WORD_FONTS.of(likelihoods.groupby(kept["track_id"].to_numpy()).mean().itertuples())
