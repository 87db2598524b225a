"""Readable names for style vectors, such as "Fancy > Sans" and "short slide left"."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from typelens.styles.motions import kind_of

WORTH_NAMING = 0.4  # of the strongest part
MAX_NAMED = 3
TYPICAL = 0.6  # of a kind of motion must be short, or long, for it to be called so
FONT_NAMES = {"sans_serif": "Sans", "historical_script": "Historical"}
# MagnaTagATune has several tags for one thing, which would fill a name.
SAME_TAGS = {
    **dict.fromkeys(("woman", "female vocal", "female voice"), "female"),
    **dict.fromkeys(("man", "male vocal", "male voice"), "male"),
    **dict.fromkeys(("vocals", "voice", "singing"), "vocal"),
    **dict.fromkeys(("no vocal", "no voice"), "no vocals"),
    **{"beats": "beat", "classic": "classical", "choral": "choir"},
}


def parts_of(modality: str, vectors: np.ndarray, dimensions: Sequence[str]) -> pd.DataFrame:
    """A row for each vector and a column for each font class, kind of motion or music tag."""
    by_dimension = pd.DataFrame(np.transpose(vectors))
    if modality == "music":
        return by_dimension.groupby(np.array([SAME_TAGS.get(tag, tag) for tag in dimensions]), sort=False).max().T
    names = [kind_of(name) if modality == "motion" else FONT_NAMES.get(name, name.title()) for name in dimensions]
    return by_dimension.groupby(np.array(names), sort=False).sum().T.drop(columns="unused", errors="ignore")


def name_vector(modality: str, vector: np.ndarray, dimensions: Sequence[str]) -> str:
    """Its strongest parts, in order."""
    parts = parts_of(modality, vector[None], dimensions).iloc[0].nlargest(MAX_NAMED)
    return " > ".join(
        with_length(name, vector, dimensions) for name in parts.index[parts >= WORTH_NAMING * parts.max()]
    )


def with_length(part: str, vector: np.ndarray, dimensions: Sequence[str]) -> str:
    """A kind of motion becomes "short" or "long" if it mostly is. Other parts stay as they are."""
    own = pd.Series(vector, dimensions)[[kind_of(name) == part for name in dimensions]].groupby(level=0).sum()
    return own.idxmax() if own.max() > TYPICAL * own.sum() else part
