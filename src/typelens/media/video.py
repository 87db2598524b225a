"""Decoding video with PyAV: exact timestamps, and pictures as a player shows them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer
from av.video.reformatter import VideoReformatter

from typelens.errors import InputError

MAX_PIXELS = 8192 * 8192
# A playlist saved under a video's name could otherwise make FFmpeg open other files or the network.
OPEN_OPTIONS = {
    "protocol_whitelist": "file",
    "format_whitelist": "mov,matroska,mpegts,mpeg,avi,flv,asf,ogg,mp3,flac,wav,aiff,aac",
}


@contextmanager
def open_container(path: Path) -> Iterator[InputContainer]:
    try:
        container = av.open(f"file:{path}", options=OPEN_OPTIONS, metadata_errors="replace")
    except av.FFmpegError as error:
        raise InputError(f"not a readable video or audio file ({error.strerror})", "unreadable") from error
    with container:
        yield container


def picture_stream(container: InputContainer) -> av.VideoStream | None:
    """The first video stream that is not cover art."""
    return next((s for s in container.streams.video if not s.disposition & av.stream.Disposition.attached_pic), None)


def start_of(stream: av.stream.Stream) -> float:
    """Seconds on the container's clock."""
    return float((stream.start_time or 0) * (stream.time_base or 0))


class Video:
    def __init__(self, container: InputContainer) -> None:
        stream = picture_stream(container)
        if stream is None:
            raise InputError("no video stream", "no_video")
        if stream.codec_context is None:
            raise InputError("its video codec is unknown", "unreadable")
        if stream.width * stream.height > MAX_PIXELS:
            raise InputError(
                f"its frames of {stream.width}×{stream.height} are over the limit of 8192×8192", "too_large"
            )
        stream.thread_count = 1
        self._container, self._stream, self._scaler = container, stream, VideoReformatter()
        self.period = 1 / float(stream.guessed_rate or 25)  # seconds
        self.damaged = False

    @property
    def stated_duration(self) -> float:
        """Seconds of video that the file's header promises; 0 if it does not say."""
        if self._stream.duration and self._stream.time_base:
            return float(self._stream.duration * self._stream.time_base)
        # Matroska keeps a stream's length in a tag, as hours:minutes:seconds.
        parts = re.findall(r"\d+(?:\.\d+)?", self._stream.metadata.get("DURATION", ""))[:3]
        return sum(float(part) * 60**power for power, part in enumerate(reversed(parts))) - start_of(self._stream)

    def frames(self) -> Iterator[tuple[float, av.VideoFrame]]:
        """Every frame that decodes, with its seconds from the first."""
        origin, time = None, -self.period
        for frame in self._decoded():
            stamp = frame.time if frame.pts is not None else None
            origin = stamp if origin is None else origin
            stated = stamp - origin if stamp is not None and origin is not None else time
            time = stated if stated > time else time + self.period
            yield time, frame

    def display_size(self, frame: av.VideoFrame) -> tuple[int, int]:
        width = round(frame.width * float(self._stream.sample_aspect_ratio or 1))
        return (frame.height, width) if _quarter_turns(frame) % 2 else (width, frame.height)

    def picture(self, frame: av.VideoFrame, longer_side: int) -> np.ndarray:
        """Upright BGR with square pixels, at this size."""
        size, turns = self.display_size(frame), _quarter_turns(frame)
        width, height = (max(2, round(side * longer_side / max(size))) for side in size[:: -1 if turns % 2 else 1])
        scaled = self._scaler.reformat(frame, width, height, "bgr24", interpolation="AREA", threads=1)
        return np.ascontiguousarray(np.rot90(scaled.to_ndarray(), turns))

    def _decoded(self) -> Iterator[av.VideoFrame]:
        try:
            for packet in self._container.demux(self._stream):
                try:
                    yield from packet.decode()
                except av.FFmpegError:
                    self.damaged = True
        except (av.FFmpegError, IndexError):  # PyAV raises the second when damage makes a new stream appear
            self.damaged = True


@contextmanager
def open_video(path: Path) -> Iterator[Video]:
    with open_container(path) as container:
        yield Video(container)


def _quarter_turns(frame: av.VideoFrame) -> int:
    return round(frame.rotation / 90) % 4
