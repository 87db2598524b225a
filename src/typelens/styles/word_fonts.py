"""Font style (thesis, 4.4.2): the six likelihoods of each tracked word."""

from pathlib import Path

import cv2
import numpy as np
import pandas as pd

from typelens.styles.estimator import estimate, load_estimator
from typelens.styles.tables import FONT_CLASSES, WORD_FONTS


def estimate_word_fonts(sightings: pd.DataFrame, estimator: Path) -> pd.DataFrame:
    """A track's style is the mean over its kept crops."""
    kept = sightings.dropna(subset="crop")
    pictures = [cv2.imdecode(np.frombuffer(crop, np.uint8), cv2.IMREAD_COLOR) for crop in kept["crop"]]
    likelihoods = pd.DataFrame(estimate(load_estimator(estimator), pictures), columns=list(FONT_CLASSES))
    return WORD_FONTS.of(likelihoods.groupby(kept["track_id"].to_numpy()).mean().itertuples())
