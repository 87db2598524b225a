"""The artifacts of the identification stages."""

import pyarrow as pa

from typelens.artifacts import Table
from typelens.fonts.tables import PAIRS

PAIR_SCORES = Table("pair_scores", 1, {**PAIRS.columns, "score": pa.float32(), "predicted": pa.bool_()})
ATTENTION = Table("attention", 1, {"face": pa.string(), "pixels": pa.large_binary()})
