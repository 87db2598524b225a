"""Which frames the detectors look at: those that changed, and of those only every other while the words move evenly."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import cv2
import numpy as np

from typelens.boxes import height_of
from typelens.media.video import Shot
from typelens.ocr.protocols import Detector, Found, stacked

BATCH = 16  # frames
STILL_LEVEL = 10  # of 255, in any one pixel of a thumbnail: above the flicker of compression
MAX_BRIDGE = 0.09  # seconds between two searched frames, across which boxes may be interpolated
PLAIN = 0.55  # the detector's score from which a box that comes, goes or jumps makes the frame between worth a search
EVEN_STEP = 0.3  # word heights that a box's corners may move on average, from one searched frame to the next but one


@dataclass
class Sample:
    frame: int
    shot: Shot | None  # None if it looks like the last frame that had one
    found: list[Found] | None = None  # by each detector


def changes(shots: Iterable[tuple[int, Shot]]) -> Iterator[Sample]:
    last = None
    for frame, shot in shots:
        new = (
            last is None
            or last.shape != shot.thumbnail.shape
            or cv2.norm(last, shot.thumbnail, cv2.NORM_INF) > STILL_LEVEL
        )
        last = shot.thumbnail if new else last
        yield Sample(frame, shot if new else None)


def searched(samples: Iterator[Sample], detectors: Sequence[Detector], thin: bool) -> Iterator[list[Sample]]:
    """The samples in batches, with what was found in them. With `thin`, some that add nothing are left out."""
    last: list[Sample] = []
    while batch := list(islice(samples, BATCH)):
        row = [*last, *batch]
        spare = {}
        for before, sample, after in zip(row, row[1:], row[2:], strict=False):
            close = before.shot and sample.shot and after.shot and after.shot.time - before.shot.time <= MAX_BRIDGE
            if thin and close and before.frame not in spare:
                spare[sample.frame] = before, after
        _search([sample for sample in batch if sample.frame not in spare], detectors)
        even = {frame for frame, (a, b) in spare.items() if all(map(_moved_evenly, a.found or (), b.found or ()))}
        _search([sample for sample in batch if sample.frame in spare.keys() - even], detectors)
        yield [sample for sample in batch if sample.frame not in even]
        last = batch[-1:]


def _search(samples: list[Sample], detectors: Sequence[Detector]) -> None:
    if shown := [(sample, sample.shot.picture) for sample in samples if sample.shot]:
        pictures = stacked([picture for _, picture in shown])
        for (sample, _), *found in zip(shown, *(detector.find(pictures) for detector in detectors), strict=True):
            sample.found = found


def _moved_evenly(before: Found, after: Found) -> bool:
    """Whether each plain box of either frame has one close by in the other."""
    steps = np.linalg.norm(before.boxes[:, None] - after.boxes, axis=3).mean(2) / height_of(after.boxes)
    nearest = [
        steps.min(1, initial=math.inf)[before.scores >= PLAIN],
        steps.min(0, initial=math.inf)[after.scores >= PLAIN],
    ]
    return bool((np.concatenate(nearest) <= EVEN_STEP).all())
