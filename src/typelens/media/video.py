"""Decoding video with PyAV: exact timestamps, and pictures as a player shows them."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice, takewhile
from pathlib import Path

import av
import cv2
import numpy as np
from av.container import InputContainer
from av.video.reformatter import VideoReformatter

from typelens.boxes import grown, height_of
from typelens.errors import InputError

MAX_PIXELS = 8192 * 8192
MAX_HOURS = 4
DETAIL = 1920  # most pixels on the longer side of the picture that small words are cut from
SURROUND = 1.0  # word heights of that picture that are kept around a word
PART_SECONDS = 4.0  # at least; key frames are often further apart
MAX_PARTS = 64  # each part passes over the packets before it, so their number must be bounded
# A playlist saved under a video's name could otherwise make FFmpeg open other files or the network.
OPEN_OPTIONS = {
    "protocol_whitelist": "file",
    "format_whitelist": "mov,matroska,mpegts,mpeg,avi,flv,asf,ogg,mp3,flac,wav,aiff,aac",
}


@contextmanager
def open_container(path: Path) -> Iterator[InputContainer]:
    try:
        container = av.open(f"file:{path}", options=OPEN_OPTIONS)
    except av.FFmpegError as error:
        raise InputError(f"not a readable video or audio file ({error.strerror})", "unreadable") from error
    with container:
        yield container


def picture_stream(container: InputContainer) -> av.VideoStream | None:
    """The first video stream that is not cover art."""
    return next((s for s in container.streams.video if not s.disposition & av.stream.Disposition.attached_pic), None)


def check_length(seconds: float) -> None:
    if seconds > MAX_HOURS * 3600:
        raise InputError(f"it is over the limit of {MAX_HOURS} hours", "too_large")


def start_of(stream: av.stream.Stream) -> float:
    """Seconds on the container's clock."""
    return float((stream.start_time or 0) * (stream.time_base or 0))


@dataclass(frozen=True)
class Part:
    """A stretch that starts at a key frame. Times are seconds on the container's clock."""

    packet: int = 0
    start: float = -math.inf
    stop: float = math.inf


class Video:
    def __init__(self, path: Path, container: InputContainer) -> None:
        stream = picture_stream(container)
        if stream is None:
            raise InputError("no video stream", "no_video")
        if stream.cctx is None:
            raise InputError("its video codec is unknown", "unreadable")
        if stream.cctx.width * stream.cctx.height > MAX_PIXELS:
            raise InputError(
                f"its frames of {stream.cctx.width}×{stream.cctx.height} are over the limit of 8192×8192", "too_large"
            )
        stream.cctx.thread_count = 1
        self._path, self._container, self._stream = path, container, stream
        self._scalers: dict[int, VideoReformatter] = {}  # one for each size, since setting one up is slow
        self.period = 1 / float(stream.guessed_rate or 25)  # seconds
        self.damaged = False

    @property
    def start(self) -> float:
        """When the earliest of the file's streams starts, in seconds on the container's clock."""
        return (self._container.start_time or 0) / av.time_base

    @property
    def stated_duration(self) -> float:
        """Seconds of video that the file's header promises; 0 if it does not say."""
        if self._stream.duration and self._stream.time_base:
            return float(self._stream.duration * self._stream.time_base)
        # Matroska keeps a stream's length in a tag, as hours:minutes:seconds.
        parts = re.findall(r"\d+(?:\.\d+)?", self._stream.metadata.get("DURATION", ""))[:3]
        return sum(float(part) * 60**power for power, part in enumerate(reversed(parts))) - start_of(self._stream)

    def parts(self) -> list[Part]:
        """Stretches that can be decoded apart; just one unless every packet has a time of its own, in order."""
        check_length(self.stated_duration)
        packets = [(packet.pts, packet.is_keyframe) for packet in self._packets() if packet.size]
        stamps = [stamp for stamp, _ in packets if stamp is not None]
        if self.damaged or not stamps or len(set(stamps)) < len(packets) or not self._stream.time_base:
            return [Part()]
        times = np.array([float(stamp * self._stream.time_base) for stamp in stamps])
        if (np.maximum.accumulate(times) - times).max() > PART_SECONDS:
            return [Part()]
        check_length(min(np.ptp(times), len(times) * self.period))  # a recording that was cut off states no length
        length = max(PART_SECONDS, np.ptp(times) / MAX_PARTS)
        starts = [(0, times.min())]
        for number in np.flatnonzero([is_key for _, is_key in packets]).tolist():
            if starts[-1][1] + length <= times[number] <= times[-1] - length / 4:
                starts.append((number, times[number]))
        edges = [-math.inf, *(float(time) - 1e-6 for _, time in starts[1:]), math.inf]
        return [Part(number, start, stop) for (number, _), start, stop in zip(starts, edges, edges[1:], strict=False)]

    def frames(self, part: Part | None = None) -> Iterator[tuple[float, av.VideoFrame]]:
        """Every frame that decodes, with its time on the container's clock. Times always rise."""
        part = part or Part()
        frames = (timed for timed in self._timed(part.packet) if timed[0] >= part.start)
        first = list(islice(frames, 1))
        if part.packet and not (first and first[0][0] < part.start + 1e-5):
            # Some streams mark key frames that decoding cannot start from.
            with open_video(self._path) as again:
                yield from again.frames(Part(0, part.start, part.stop))
                self.damaged = again.damaged
            return
        yield from takewhile(lambda timed: timed[0] < part.stop, chain(first, frames))

    def display_size(self, frame: av.VideoFrame) -> tuple[int, int]:
        width = round(frame.width * float(self._stream.sample_aspect_ratio or 1))
        return (frame.height, width) if _quarter_turns(frame) % 2 else (width, frame.height)

    def picture(self, frame: av.VideoFrame, longer_side: int) -> np.ndarray:
        """Upright BGR with square pixels, at this size."""
        size, turns = self.display_size(frame), _quarter_turns(frame)
        width, height = (max(2, round(side * longer_side / max(size))) for side in size[:: -1 if turns % 2 else 1])
        scaler = self._scalers.setdefault(longer_side, VideoReformatter())
        scaled = scaler.reformat(frame, width, height, "bgr24", interpolation="AREA", threads=1)
        return np.ascontiguousarray(np.rot90(scaled.to_ndarray(), turns))

    def _timed(self, skipped: int) -> Iterator[tuple[float, av.VideoFrame]]:
        time = -math.inf
        for packet in self._packets():
            if skipped:
                skipped -= bool(packet.size)
                continue
            try:
                for frame in packet.decode():
                    stated = frame.time if frame.pts is not None else None
                    time = stated if stated is not None and stated > time else max(time + self.period, 0)
                    yield time, frame
            except av.FFmpegError:
                self.damaged = True

    def _packets(self) -> Iterator[av.Packet]:
        try:
            yield from self._container.demux(self._stream)
        except (av.FFmpegError, IndexError):  # PyAV raises the second when damage makes a new stream appear
            self.damaged = True


class Shot:
    """A frame as a small picture and a thumbnail of half its size, with a larger one on demand."""

    def __init__(self, video: Video, frame: av.VideoFrame, time: float, longer_side: int) -> None:
        self._video, self._frame, self.time = video, frame, time
        self.picture = video.picture(frame, longer_side)
        self.thumbnail = cv2.resize(self.picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)

    @property
    def scale(self) -> np.ndarray:
        """The display pixels that one of the picture's stands for, across and down."""
        return np.divide(self._video.display_size(self._frame), self.picture.shape[1::-1])

    def closer(self, box: np.ndarray, height: int) -> tuple[np.ndarray, np.ndarray]:
        """A picture in which a box of the small one has this height, as far as the frame allows; and the box in it."""
        if height_of(box) >= 0.8 * height or self.scale.max() <= 1:
            return self.picture, box
        detail = _detail(self._video, self._frame)
        box = box * np.divide(detail.shape[1::-1], self.picture.shape[1::-1])
        around, last = grown(box, SURROUND), np.subtract(detail.shape[1::-1], 1)
        (left, top), (right, bottom) = np.clip([around.min(0), around.max(0)], 0, last).astype(int)
        return detail[top : bottom + 1, left : right + 1].copy(), box - (left, top)


@lru_cache(2)  # a line's words are mostly cut from one frame; to keep every frame's would take hundreds of megabytes
def _detail(video: Video, frame: av.VideoFrame) -> np.ndarray:
    return video.picture(frame, min(DETAIL, max(video.display_size(frame))))


@contextmanager
def open_video(path: Path) -> Iterator[Video]:
    with open_container(path) as container:
        yield Video(path, container)


def _quarter_turns(frame: av.VideoFrame) -> int:
    return round(frame.rotation / 90) % 4
