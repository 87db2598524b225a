"""Co-occurrence of the types of two modalities (thesis, 4.5.2)."""

from collections.abc import Mapping

import pandas as pd
from scipy.stats.contingency import expected_freq

from typelens.trends.tables import COOCCURRENCE, MODALITY_PAIRS


def label_windows(types: Mapping[str, pd.DataFrame], windows: pd.DataFrame) -> pd.DataFrame:
    """With a column for each modality: the window's type, or NaN."""
    return windows[["window", "video"]].assign(
        **{
            modality: windows["window"].map({w: row.type for row in table.itertuples() for w in row.windows})
            for modality, table in types.items()
        }
    )


def count_cooccurrence(labelled: pd.DataFrame) -> pd.DataFrame:
    """For each cell: its windows, the videos that they come from, and the windows expected with no link."""
    rows = []
    for first, second in MODALITY_PAIRS:
        both = labelled.dropna(subset=[first, second]).astype({first: int, second: int})
        if both.empty:
            continue
        cells = both.groupby([first, second])["video"]
        counts, videos = cells.size().unstack(fill_value=0), cells.nunique()
        for (cell, count), expected in zip(counts.stack().items(), expected_freq(counts).ravel(), strict=True):
            rows.append((first, second, *cell, count, videos.get(cell, 0), expected))
    return COOCCURRENCE.of(rows)
