"""The artifacts of the tracking stages."""

import pyarrow as pa

from typelens.artifacts import Table

CORNERS = [f"{axis}{number}" for number in range(1, 5) for axis in "xy"]

_WHEN = {"frame": pa.int32(), "time": pa.float64()}
_BOX = dict.fromkeys(CORNERS, pa.float32())
_WORD = {"word_index": pa.int32(), "word": pa.string()}
_TRACK = _WHEN | _WORD | {"track_id": pa.int32()} | _BOX

FRAMES = Table("frames", 1, _WHEN | {"sampled": pa.bool_(), "read": pa.bool_()})
DETECTIONS = Table("detections", 1, _WHEN | {"text": pa.string(), "score": pa.float32()} | _BOX | {"crop": pa.binary()})
MATCHES = Table("matches", 1, _WORD | _WHEN | {"distance": pa.float32()})
SIGHTINGS = Table("sightings", 1, _TRACK | {"score": pa.float32(), "crop": pa.binary()})
TRACKS = Table("tracks", 1, _TRACK | {"source": pa.string(), "score": pa.float32()})
VIDEOS = Table(
    "videos",
    1,
    dict.fromkeys(("video", "file", "status", "reason"), pa.string())
    | {"duration": pa.float64(), "height": pa.int32(), "partial": pa.bool_()}
    | {"words": pa.int32(), "found": pa.int32(), "coverage": pa.float64()},
)
