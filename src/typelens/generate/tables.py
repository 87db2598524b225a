"""The artifacts of the generation stages."""

import pyarrow as pa

from typelens.artifacts import Table

NEAREST = "nearest"  # the baseline's name among the generators
SCORED_SIZE = 64  # pixels, for every model: distances at two sizes cannot be compared
METRICS = ("l1", "weighted_l1", "hausdorff", "phd", "lpips", "iou", "ssim")
GENERATED = Table("generated", 1, {"face": pa.string(), "references": pa.string(), "pixels": pa.large_binary()})
GLYPH_SCORES = Table(
    "glyph_scores",
    1,
    {"face": pa.string(), "letter": pa.string(), "empty": pa.bool_()} | dict.fromkeys(METRICS, pa.float32()),
)
CONTRASTS = Table(
    "generator_contrasts",
    1,
    dict.fromkeys(("generator", "against", "metric"), pa.string())
    | dict.fromkeys(("difference", "low", "high"), pa.float64()),
)
