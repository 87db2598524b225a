"""A varied handful of a collection's faces."""

import numpy as np
import pandas as pd


def varied_faces(faces: pd.DataFrame, count: int, seed: int | np.random.Generator = 0) -> pd.DataFrame:
    """One face each of some families, taking the categories in turn. The choice ignores how well they came out."""
    families = faces.sample(frac=1, random_state=seed).drop_duplicates("family")
    return families.iloc[np.argsort(families.groupby("category").cumcount(), kind="stable")].head(count)
