"""Lyric word candidate detection (thesis, A.1). It knows nothing of the lyrics."""

import os
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
from joblib import Parallel, delayed, parallel_config

from typelens.artifacts import Notes
from typelens.boxes import CORNERS
from typelens.config.schema import Detection, Frames, Weights
from typelens.errors import InputError
from typelens.media.video import Part, open_video
from typelens.ocr.registry import prepare
from typelens.processes import end_with_parent
from typelens.progress import progress
from typelens.tracking.scanning import ScannedPart, Scanner, scan_part
from typelens.tracking.tables import DETECTIONS, FRAMES, READINGS

MISSING_SECONDS = 1.0  # a video that ends this much before its header says is partial

# joblib replaces a worker that has grown by 300 MB, as one running CRAFT does. No work is lost.
warnings.filterwarnings("ignore", "A worker stopped while some jobs", UserWarning)


@dataclass(frozen=True)
class Scan:
    frames: pd.DataFrame
    detections: pd.DataFrame
    readings: pd.DataFrame
    notes: Notes


@dataclass(frozen=True)
class _Plan:
    parts: list[Part]
    period: float  # seconds
    stated_duration: float


def make_scanner(frames: Frames, detection: Detection, weights: Weights) -> Scanner:
    return Scanner(*prepare(detection, weights), detection.size, frames.reads_per_second)


def detect_words(paths: Sequence[Path], scanner: Scanner, workers: int = 1) -> Iterator[Scan | InputError]:
    """Each video's scan, or why there is none. All the videos' parts share the workers, and their number does not
    change the result."""
    plans = [_plan(path) for path in paths]
    tasks = [
        (path, part) for path, plan in zip(paths, plans, strict=True) if isinstance(plan, _Plan) for part in plan.parts
    ]
    with parallel_config("loky", inner_max_num_threads=1, initializer=end_with_parent, initargs=(os.getpid(),)):
        pool = Parallel(max(1, min(workers, len(tasks))), return_as="generator", batch_size=1, pre_dispatch="8*n_jobs")
    label = f"reading {paths[0].name if len(paths) == 1 else f'{len(paths)} videos'}"
    done = iter(progress(pool(delayed(scan_part)(*task, scanner) for task in tasks), label, len(tasks)))
    for plan in plans:
        yield _joined(list(islice(done, len(plan.parts))), plan) if isinstance(plan, _Plan) else plan
    next(done, None)


def _plan(path: Path) -> _Plan | InputError:
    try:
        with open_video(path) as video:
            return _Plan(video.parts(), video.period, video.stated_duration)
    except InputError as error:
        return error


def _joined(parts: list[ScannedPart], plan: _Plan) -> Scan | InputError:
    rows = [
        (time, n in part.samples, part.samples.get(n, False)) for part in parts for n, time in enumerate(part.times)
    ]
    if not rows:
        return InputError("none of its frames can be decoded", "unreadable")
    frames = FRAMES.of((number, time - rows[0][0], *flags) for number, (time, *flags) in enumerate(rows))
    starts = np.cumsum([0] + [len(part.times) for part in parts])
    runs = [(start, run) for start, part in zip(starts, parts, strict=False) for run in part.runs]
    detections = DETECTIONS.of()
    if runs:
        numbers, lengths = np.concatenate([start + run.frames for start, run in runs]), [len(r.frames) for _, r in runs]
        columns = {"frame": numbers, "time": frames["time"].to_numpy()[numbers]}
        columns |= {
            "run": np.repeat(range(len(runs)), lengths),
            "detector": np.repeat([r.detector for _, r in runs], lengths),
        }
        columns["presence"] = np.concatenate([run.scores for _, run in runs])
        columns |= dict(zip(CORNERS, np.concatenate([run.boxes for _, run in runs]).reshape(-1, 8).T, strict=True))
        detections = DETECTIONS.typed(pd.DataFrame(columns))
    readings = READINGS.of({"run": number, **vars(read)} for number, (_, run) in enumerate(runs) for read in run.reads)
    duration = float(frames["time"].iloc[-1]) + plan.period
    partial = any(part.damaged for part in parts) or duration < plan.stated_duration - MISSING_SECONDS
    width, height = next(part.size for part in parts if part.times)
    return Scan(
        frames, detections, readings, {"width": width, "height": height, "duration": duration, "partial": partial}
    )
