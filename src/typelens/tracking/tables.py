"""The artifacts of the tracking stages."""

import pyarrow as pa

from typelens.artifacts import Table
from typelens.boxes import CORNERS

_WHEN = {"frame": pa.int32(), "time": pa.float64()}
_BOX = dict.fromkeys(CORNERS, pa.float32())
_SCORE = {"score": pa.float32()}
_PRESENCE = {"presence": pa.float32()}
_CROP = {"crop": pa.binary()}
_RUN = {"run": pa.int32()}
_WORD = {"word_index": pa.int32(), "word": pa.string()}
_TRACK = _WHEN | _WORD | {"track_id": pa.int32()} | _BOX

FRAMES = Table("frames", 1, _WHEN | {"sampled": pa.bool_(), "read": pa.bool_()})
DETECTIONS = Table("detections", 1, _WHEN | _RUN | {"detector": pa.int8()} | _PRESENCE | _BOX)
READINGS = Table(
    "readings", 1, _RUN | {"text": pa.string(), "turns": pa.int8(), "letters": pa.list_(pa.float32())} | _SCORE | _CROP
)
CANDIDATES = Table("candidates", 1, _WHEN | _RUN | {"text": pa.string()} | _SCORE | _PRESENCE | _BOX | _CROP)
MATCHES = Table("matches", 1, _WORD | {"line": pa.int32()} | _WHEN | {"distance": pa.float32()} | _BOX)
SIGHTINGS = Table("sightings", 1, _TRACK | _SCORE | _CROP)
TRACKS = Table("tracks", 1, _TRACK | {"source": pa.string()} | _SCORE)
COUNTS = ["true_positives", "false_positives", "false_negatives"]
_COUNTS = dict.fromkeys(COUNTS, pa.int64())
TRACK_SCORES = Table("track_scores", 1, {"step": pa.string()} | _COUNTS)
TABLE_A1 = Table(
    "table_a1", 1, {"step": pa.string()} | _COUNTS | dict.fromkeys(("precision", "recall", "f"), pa.float64())
)
VIDEOS = Table(
    "videos",
    1,
    dict.fromkeys(("video", "file", "status", "reason"), pa.string())
    | {"duration": pa.float64(), "height": pa.int32(), "partial": pa.bool_()}
    | {"words": pa.int32(), "found": pa.int32(), "coverage": pa.float64(), "never_found": pa.string()},
)
