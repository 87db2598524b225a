"""The artifacts of Garfinkiel's experiments."""

import pyarrow as pa

from typelens.artifacts import Table

PIXELS, ENCODER = "pixels", "typelens encoder"  # the two spaces beside his three architectures
SPECIMEN = "ABCabc"

_RUN = {"draw": pa.int32(), "model": pa.string()}
ERRORS = Table("latent_errors", 1, _RUN | {"test": pa.string(), "k": pa.int8(), "error": pa.float64()})
VOTES = Table("latent_votes", 1, _RUN | {"face": pa.string(), "choice": pa.string(), "votes": pa.int32()})
CURVES = Table("latent_curves", 1, _RUN | {"step": pa.int32(), "training": pa.float32(), "held_out": pa.float32()})
POINTS = Table("latent_points", 1, _RUN | {"face": pa.string(), "x": pa.float32(), "y": pa.float32()})
FONTS = Table(
    "latent_fonts",
    1,
    {"draw": pa.int32(), "face": pa.string(), "learned": pa.bool_(), "known_to_encoder": pa.bool_()}
    | {"pixels": pa.binary()},
)
TABLES = {"errors": ERRORS, "votes": VOTES, "curves": CURVES, "points": POINTS, "fonts": FONTS}
