"""The artifacts of font search."""

import pyarrow as pa

from typelens.artifacts import Table
from typelens.fonts.tables import FACES

INDEX = Table("font_index", 1, {**FACES.columns, "stamp": pa.string(), "styles": pa.binary()})
EMBEDDINGS = Table(
    "embeddings", 1, {"face": pa.string(), "vector": pa.list_(pa.float32()), "fit": pa.list_(pa.float32())}
)
MAP = Table("map", 1, {"face": pa.string(), "row": pa.int32(), "column": pa.int32(), "nearest": pa.list_(pa.int32())})
