"""The artifacts of the generation stages."""

import pyarrow as pa

from typelens.artifacts import Table

METRICS = ("l1", "weighted_l1", "hausdorff", "phd", "iou", "ssim")
GENERATED = Table("generated", 1, {"face": pa.string(), "references": pa.string(), "pixels": pa.large_binary()})
GLYPH_SCORES = Table(
    "glyph_scores",
    1,
    {"face": pa.string(), "letter": pa.string(), "empty": pa.bool_()} | dict.fromkeys(METRICS, pa.float32()),
)
