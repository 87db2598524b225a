"""The artifacts of the style stages."""

from typing import get_args

import pyarrow as pa

from typelens.artifacts import Table
from typelens.config.schema import FontClass

FONT_CLASSES: tuple[str, ...] = get_args(FontClass)
# MagnaTagATune's 50 most used tags, in the order of musicnn's outputs.
MUSIC_TAGS = tuple(
    "guitar,classical,slow,techno,strings,drums,electronic,rock,fast,piano,ambient,beat,violin,vocal,synth,female,"  # noqa: SIM905
    "indian,opera,male,singing,vocals,no vocals,harpsichord,loud,quiet,flute,woman,male vocal,no vocal,pop,soft,"
    "sitar,solo,man,classic,choir,voice,new age,dance,male voice,female vocal,beats,harp,cello,no voice,weird,"
    "country,metal,female voice,choral".split(",")
)
MODALITIES = ("motion", "font", "music")

_SPAN = {"start": pa.float64(), "end": pa.float64()}
_FLOATS = pa.list_(pa.float32())
TAGGRAM = Table("taggram", 1, _SPAN | dict.fromkeys(MUSIC_TAGS, pa.float32()))
WORD_FONTS = Table("word_fonts", 1, {"track_id": pa.int32()} | dict.fromkeys(FONT_CLASSES, pa.float32()))
TEST_WORDS = Table(
    "test_words",
    1,
    dict.fromkeys(("face", "family", "font_class", "category"), pa.string()) | {"picture": pa.binary()},
)
ESTIMATOR_SCORES = Table(
    "estimator_scores",
    1,
    dict.fromkeys(("network", "task", "name"), pa.string())
    | {"families": pa.int32(), "words": pa.int32(), "recall": pa.float64()},
)
TRAJECTORIES = Table("trajectories", 1, {"video": pa.string(), "track_id": pa.int32()} | _SPAN | {"path": _FLOATS})
WORD_MOTIONS = Table("word_motions", 1, {"video": pa.string(), "track_id": pa.int32(), "motion": pa.int32()})
MOTIONS = Table(
    "motions",
    1,
    {
        "motion": pa.int32(),
        "shortest": pa.float64(),
        "longest": pa.float64(),
        "name": pa.string(),
        "count": pa.int32(),
        "path": _FLOATS,
    },
)
WINDOWS = Table(
    "windows",
    1,
    {"window": pa.int32(), "video": pa.string()} | _SPAN | {"track_ids": pa.list_(pa.int32()), "status": pa.string()},
)
VECTORS = Table("vectors", 1, {"window": pa.int32(), "vector": _FLOATS})
