"""The artifacts of the identification stages."""

import pyarrow as pa

from typelens.artifacts import Table
from typelens.fonts.tables import PAIRS

PAIR_SCORES = Table("pair_scores", 1, {**PAIRS.columns, "score": pa.float32(), "predicted": pa.bool_()})
ATTENTION = Table("attention", 1, {"face": pa.string(), "pixels": pa.large_binary()})
FOLD_SCORES = Table("fold_scores", 1, {**PAIR_SCORES.columns, "fold": pa.int8()})
HIDING = Table(
    "hiding",
    1,
    {"share": pa.float64(), "hidden": pa.string(), **dict.fromkeys(("accuracy", "harm", "low", "high"), pa.float64())},
)
PCA_LETTERS = 5  # A to E, as in Figure 3-4
COMPARED = Table(
    "compared",
    1,
    {"model": pa.string(), **ATTENTION.columns, "x": pa.list_(pa.float32()), "y": pa.list_(pa.float32())},
)
