"""Runs: a box followed from frame to frame for as long as its content looks the same, and so is read only once."""

import math
from dataclasses import dataclass, field

import cv2
import numpy as np

from typelens.boxes import height_of, placement, width_of
from typelens.media.video import Shot
from typelens.ocr.protocols import Found

MAX_BOXES = 80  # the likeliest of a frame; a page of credits holds no lyrics
MAX_SECONDS = 3.0  # a run holds on to a few of its frames, so this bounds memory
VIEW_SECONDS = 0.3  # a run offers the recogniser its best frame of each such stretch
VIEWS = 3
REACH = 1.5  # word heights from one frame to the next
MAX_STRETCH = 0.3  # change in the logarithm of a box's proportions
PRINT_SHAPE = (8, 32)  # pixels of the small picture by which content is compared
PRINT_PARTS = 4  # compared apart, so that one changed letter stands out
# Differences of content are mean squared standard scores: unrelated pictures have 2.
STILL_JUMP, MOVING_JUMP = 0.45, 1.1  # from the frame before
STEADY_JUMP, SPIKE, RECENT = 0.3, 3.0, 3  # this much, and so many times the greatest of so many last jumps
HELD_JUMP = 0.015  # from a picture that was holding still, where any change is news: "hand" to "band"
MOVING = 0.12  # word heights that a corner moves, from which the second limit holds
MAX_DRIFT = 1.6  # from the run's best frame
BRIEF = 0.095  # seconds; a shorter run is a word in flight or in flux, or a flicker of scenery
REREAD_SECONDS = 0.3  # of brief runs that follow each other in one place, one is read this often
# The detector's score that a run needs to be read, by the least seconds that it lasts.
WORTH_READING = ((0, 0.65), (BRIEF, 0.4), (0.45, 0.3))


@dataclass(frozen=True)
class View:
    quality: float
    shot: Shot
    box: np.ndarray  # in the pixels of the shot's picture
    print: np.ndarray


@dataclass(eq=False)
class Run:
    start: float
    last_print: np.ndarray
    place_read_at: float  # when the runs before it in its place were last read
    seconds: float = 0.0  # known once it has ended
    to_read: bool = True
    jumps: list[float] = field(default_factory=list)
    frames: list[int] = field(default_factory=list)
    boxes: list[np.ndarray] = field(default_factory=list)
    scores: list[float] = field(default_factory=list)
    views: list[View] = field(default_factory=list)  # best first

    def add(self, frame: int, box: np.ndarray, score: float) -> None:
        self.frames.append(frame)
        self.boxes.append(box)
        self.scores.append(score)

    def offer(self, view: View) -> None:
        stretches: dict[int, View] = {}
        for offered in sorted([*self.views, view], key=lambda one: -one.quality):
            stretches.setdefault(int((offered.shot.time - self.start) / VIEW_SECONDS), offered)
        self.views, self.last_print = list(stretches.values())[:VIEWS], view.print

    @property
    def usual_jump_limit(self) -> float:
        """In a steady run, a far smaller change is a sign of another word."""
        return STEADY_JUMP + SPIKE * max(self.jumps[-RECENT:]) if len(self.jumps) >= RECENT else math.inf

    def worth_reading(self) -> bool:
        likely = any(self.seconds >= seconds and max(self.scores) >= score for seconds, score in WORTH_READING)
        return likely and (self.seconds >= BRIEF or self.start - self.place_read_at >= REREAD_SECONDS)


class RunBuilder:
    """Is given one detector's boxes, frame by frame. With `reuse` off, each box is a run of its own, and is read."""

    def __init__(self, reuse: bool) -> None:
        self._reuse, self._held = reuse, False
        self.live: list[Run] = []

    def repeat(self, frame: int) -> None:
        """For a frame that looks like the one before."""
        self._held = True
        for run in self.live:
            run.add(frame, run.boxes[-1], run.scores[-1])

    def advance(self, frame: int, shot: Shot, found: Found) -> list[Run]:
        """Returns the runs that have ended."""
        kept = np.argsort(-found.scores, kind="stable")[:MAX_BOXES]
        boxes, scores = found.boxes[kept], found.scores[kept].tolist()
        prints = _prints(shot, boxes)
        continued, forerunners = self._continued(shot, boxes, prints) if self._reuse and self.live else ({}, {})
        going_on = {run for run, _ in continued.values()}
        self.live = [run for run in self.live if run not in going_on]
        ended, self._held = self.close(shot.time), False
        for number, (box, score, looks) in enumerate(zip(boxes, scores, prints, strict=True)):
            if number in continued:
                run, jump = continued[number]
                run.jumps.append(jump)
            else:
                before = forerunners.get(number)
                read_at = -math.inf if before is None else before.start if before.to_read else before.place_read_at
                run, jump = Run(shot.time, looks, read_at), STILL_JUMP
            run.add(frame, box, score)
            run.offer(View(score - 0.2 * jump, shot, box, looks))
            self.live.append(run)
        return ended

    def close(self, time: float) -> list[Run]:
        """Ends the live runs, and returns them."""
        ended, self.live = self.live, []
        for run in ended:
            run.seconds = time - run.start
            run.to_read = not self._reuse or run.worth_reading()
        return ended

    def _continued(
        self, shot: Shot, boxes: np.ndarray, prints: np.ndarray
    ) -> tuple[dict[int, tuple[Run, float]], dict[int, Run]]:
        """By box number: the run that it continues, with how much the content changed; and the nearest like run."""
        last, heights = np.array([run.boxes[-1] for run in self.live]), height_of(boxes)
        moved = np.linalg.norm(last[:, None] - boxes, axis=3) / heights[:, None]
        # A narrow word's proportions are uncertain, so each width counts as a little greater.
        stretch = np.log(0.5 + width_of(last) / height_of(last))[:, None] - np.log(0.5 + width_of(boxes) / heights)
        away, limits = moved.mean(2), np.interp(moved.max(2), [0, MOVING], [STILL_JUMP, MOVING_JUMP])
        near = np.argwhere((away < REACH) & (abs(stretch) < MAX_STRETCH)).tolist()
        continued: dict[int, tuple[Run, float]] = {}
        forerunners: dict[int, Run] = {}
        taken = set()
        for place, number in sorted(near, key=lambda pair: away[*pair]):
            run = self.live[place]
            if place in taken or number in continued:
                continue
            forerunners.setdefault(number, run)
            jump = _difference(run.last_print, prints[number])
            if self._held or jump > min(limits[place, number], run.usual_jump_limit):
                # The box may have jittered while the word stood still.
                jump = _difference(run.last_print, _prints(shot, last[[place]])[0])
                if jump > (HELD_JUMP if self._held else STILL_JUMP / 2):
                    continue
            if shot.time - run.start <= MAX_SECONDS and _difference(run.views[0].print, prints[number]) <= MAX_DRIFT:
                continued[number] = run, jump
                taken.add(place)
        return continued, forerunners


def _prints(shot: Shot, boxes: np.ndarray) -> np.ndarray:
    """(box, part, value), in standard scores, so that a word that fades stays the same word."""
    height, width = PRINT_SHAPE
    flags, size = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, (2 * width, 2 * height)
    prints = np.empty((len(boxes), height, width, 3), np.float32)
    for small, matrix in zip(prints, placement(boxes / 2, *size), strict=True):
        cut = cv2.warpAffine(shot.thumbnail, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
        small[:] = cv2.blur(cut, (6, 2))[1::2, 1::2]
        small -= cv2.mean(small)[:3]
    parts = prints.swapaxes(1, 2).reshape(-1, PRINT_PARTS, 3 * height * width // PRINT_PARTS)
    return parts / (np.sqrt(np.square(parts).mean((1, 2), keepdims=True)) + 1)


def _difference(one: np.ndarray, other: np.ndarray) -> float:
    apart = one - other
    return float(np.vecdot(apart, apart).max()) / apart.shape[1]
