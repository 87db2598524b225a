"""One worker's job: decode a part of a video, find its words in each frame that changed, and read them."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import av
import cv2
import numpy as np

from typelens.media.video import Part, Shot, Video, open_video
from typelens.ocr import registry
from typelens.ocr.registry import Model
from typelens.progress import progress
from typelens.tracking.recognition import SURE, Read, read_runs
from typelens.tracking.runs import Run, RunBuilder
from typelens.tracking.sampling import Sample, changes, searched
from typelens.tracking.spelling import CJK

MIN_CJK_SHARE = 0.15  # low, since the broken-up characters are read less surely than Latin words beside them
LINE_RATE = 8.0  # frames a second: the line detector is several times slower


@dataclass(frozen=True)
class Scanner:
    detectors: tuple[Model, ...]
    recognisers: tuple[Model, ...]
    size: int  # pixels on a frame's longer side
    rate: float | None  # most frames a second; None reads every box of every frame


@dataclass(frozen=True)
class ScannedRun:
    detector: int
    frames: np.ndarray  # from the part's first
    boxes: np.ndarray  # display pixels
    scores: np.ndarray
    reads: list[Read]


@dataclass
class ScannedPart:
    times: list[float] = field(default_factory=list)  # of every frame
    samples: dict[int, bool] = field(default_factory=dict)  # frame → whether it was searched, or looked unchanged
    runs: list[ScannedRun] = field(default_factory=list)
    size: tuple[int, int] = (0, 0)
    damaged: bool = False


def scan_part(path: Path, part: Part, scanner: Scanner) -> ScannedPart:
    """The default detector knows Latin type, and breaks up Chinese and Japanese. Where the recogniser sees those,
    PP-OCR's line detector looks again."""
    scanned = _scan(path, part, scanner)
    if [model.name for model in scanner.detectors] == ["fast"] and _cjk_share(scanned.runs) >= MIN_CJK_SHARE:
        rate = scanner.rate and min(scanner.rate, LINE_RATE)
        return _scan(path, part, replace(scanner, detectors=(Model("ppocr"),), rate=rate))
    return scanned


def _cjk_share(runs: list[ScannedRun]) -> float:
    """Of the surely read characters on screen. A lone one may be a drawing."""
    sure = [
        (read.text, len(run.frames)) for run in runs for read in run.reads if read.score >= SURE and len(read.text) > 1
    ]
    return sum(len(CJK.findall(text)) * frames for text, frames in sure) / max(
        sum(len(t) * frames for t, frames in sure), 1
    )


def _scan(path: Path, part: Part, scanner: Scanner) -> ScannedPart:
    cv2.setNumThreads(1)
    detectors = [registry.detector(model) for model in scanner.detectors]
    recognisers = [registry.recogniser(model) for model in scanner.recognisers]
    builders = [RunBuilder(reuse=scanner.rate is not None) for _ in detectors]
    scanned = ScannedPart()

    def finish(number: int, runs: list[Run]) -> None:
        for run, reads in zip(runs, read_runs(runs, recognisers, detectors[number].tight), strict=True):
            boxes = np.array(run.boxes) * run.views[0].shot.scale
            scanned.runs.append(ScannedRun(number, np.array(run.frames), boxes, np.array(run.scores), reads))

    with open_video(path) as video:
        shots = _shots(video, part, scanner, scanned)
        samples = changes(shots) if scanner.rate else (Sample(*numbered) for numbered in shots)
        for batch in searched(samples, detectors, thin=scanner.rate is not None):
            scanned.samples |= {sample.frame: sample.shot is not None for sample in batch}
            for number, builder in enumerate(builders):
                ended = []
                for sample in batch:
                    if sample.shot and sample.found:
                        ended += builder.advance(sample.frame, sample.shot, sample.found[number])
                    else:
                        builder.repeat(sample.frame)
                finish(number, ended)
        for number, builder in enumerate(builders):
            finish(number, builder.close(max(scanned.times, default=0) + video.period))
        scanned.damaged = video.damaged
    return scanned


def _shots(video: Video, part: Part, scanner: Scanner, scanned: ScannedPart) -> Iterator[tuple[int, Shot]]:
    """Numbered frames, at no more than the scanner's rate. Every frame's time is noted on the way."""
    last_slot = -math.inf
    frames: Iterable[tuple[float, av.VideoFrame]] = video.frames(part)
    if part == Part():  # progress is otherwise counted in parts
        frames = progress(frames, "reading frames", round(video.stated_duration / video.period) or None)
    for number, (time, frame) in enumerate(frames):
        scanned.size = scanned.size if number else video.display_size(frame)
        scanned.times.append(time)
        if (slot := math.floor(time * scanner.rate + 1e-6) if scanner.rate else number) > last_slot:
            yield number, Shot(video, frame, time, scanner.size)
        last_slot = slot
