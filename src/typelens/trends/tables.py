"""The artifacts of the trend stages."""

import pyarrow as pa

from typelens.artifacts import Table

MODALITY_PAIRS = (("motion", "font"), ("font", "music"), ("motion", "music"))

TYPES = Table(
    "types",
    1,
    {"type": pa.int32(), "name": pa.string(), "centre": pa.list_(pa.float32()), "windows": pa.list_(pa.int32())},
)
COOCCURRENCE = Table(
    "cooccurrence",
    1,
    dict.fromkeys(("row_modality", "column_modality"), pa.string())
    | dict.fromkeys(("row", "column", "windows", "videos"), pa.int32())
    | {"expected": pa.float64()},
)
BICLUSTERS = Table("biclusters", 1, {**COOCCURRENCE.columns, "row_block": pa.int32(), "column_block": pa.int32()})
