"""The format of every training curve."""

import pyarrow as pa

from typelens.artifacts import Table

CURVE = Table("curve", 1, {"step": pa.int32(), "loss": pa.float32()})
