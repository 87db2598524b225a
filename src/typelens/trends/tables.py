"""The artifacts of the trend stages."""

import pyarrow as pa

from typelens.artifacts import Table

MODALITY_PAIRS = (("motion", "font"), ("font", "music"), ("motion", "music"))

_PAIR = dict.fromkeys(("row_modality", "column_modality"), pa.string())
TYPES = Table(
    "types",
    1,
    {"type": pa.int32(), "name": pa.string(), "centre": pa.list_(pa.float32()), "windows": pa.list_(pa.int32())},
)
COOCCURRENCE = Table(
    "cooccurrence",
    1,
    _PAIR | dict.fromkeys(("row", "column", "windows", "videos"), pa.int32()) | {"expected": pa.float64()},
)
BICLUSTERS = Table("biclusters", 1, {**COOCCURRENCE.columns, "row_block": pa.int32(), "column_block": pa.int32()})
TYPE_FITS = Table(
    "type_fits",
    1,
    {"k": pa.int32()}
    | dict.fromkeys(("silhouette", "calinski_harabasz", "davies_bouldin", "agreement", "stability"), pa.float64()),
)
LINKS = Table("links", 1, _PAIR | {"videos": pa.int32(), "status": pa.string(), "p": pa.float64()})
FINDINGS = Table(
    "findings",
    1,
    _PAIR
    | dict.fromkeys(("rows", "columns"), pa.list_(pa.int32()))
    | dict.fromkeys(("share", "otherwise", "low", "high", "p"), pa.float64())
    | {"videos": pa.int32(), "windows": pa.list_(pa.int32()), "sentence": pa.string()},
)
EXAMPLES = Table(
    "examples",
    1,
    {"window": pa.int32(), "video": pa.string(), "time": pa.float64(), "frames": pa.binary(), "word": pa.binary()},
)
TRIALS = Table("suggestion_trials", 1, dict.fromkeys(("modality", "video", "own", "suggested"), pa.string()))
