"""Where each word of a synthetic lyric video is at each moment."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from PIL import ImageFont

from typelens.fonts.raster import ink

LINE_WIDTH = 0.66  # of the frame's width, which leaves room to move
LEADING = 1.35  # ems
HOLD_SECONDS = 0.6  # a line stays this long after its last word, unless the next one comes


@dataclass(frozen=True)
class SungWord:
    text: str
    start: float
    end: float
    line: int


@dataclass(frozen=True)
class Pose:
    across: float = 0.0  # frame heights
    down: float = 0.0
    scale: float = 1.0
    angle: float = 0.0  # radians


# From the word's age, its line's age (both in seconds) and its place across the frame (-1 to 1) to a pose.
MOTIONS: dict[str, Callable[[float, float, float], Pose]] = {
    "still": lambda age, line_age, place: Pose(),
    "slide": lambda age, line_age, place: Pose(across=0.22 - 0.44 * np.tanh(line_age / 4)),
    "rise": lambda age, line_age, place: Pose(down=0.2 - 0.4 * np.tanh(line_age / 3)),
    "pop": lambda age, line_age, place: Pose(scale=1 - 0.5 * np.exp(-3 * age)),
    "wave": lambda age, line_age, place: Pose(down=0.04 * np.sin(3 * line_age + 2 * place)),
    "rock": lambda age, line_age, place: Pose(angle=0.15 * np.sin(3 * line_age)),
}


@dataclass(frozen=True)
class Sprite:
    index: int
    word: SungWord
    ink: np.ndarray
    rest: np.ndarray  # the middle of its ink, from the middle of the frame, in pixels
    line_start: float
    line_end: float

    def box(self, time: float, motion: str, size: tuple[int, int]) -> np.ndarray:
        pose = MOTIONS[motion](time - self.word.start, time - self.line_start, 2 * self.rest[0] / size[0])
        corners = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])
        height, width = self.ink.shape
        own = pose.scale * (corners.real * width + 1j * corners.imag * height) / 2
        points = (own + complex(*self.rest)) * np.exp(1j * pose.angle) + size[1] * complex(pose.across, pose.down)
        return np.column_stack([points.real, points.imag]) + np.divide(size, 2)


def typeset(words: Sequence[SungWord], font: ImageFont.FreeTypeFont, frame_width: int) -> Iterator[Sprite]:
    """Lines are wrapped and centred. A word comes in as it is sung and leaves with its line."""
    lines = [list(line) for _, line in groupby(enumerate(words), lambda numbered: numbered[1].line)]
    next_starts = [line[0][1].start for line in lines[1:]] + [np.inf]
    space = 0.35 * font.size
    for line, next_start in zip(lines, next_starts, strict=True):
        span = line[0][1].start, min(line[-1][1].end + HOLD_SECONDS, next_start)
        rows: list[list[tuple[int, SungWord, float]]] = []
        widths: list[float] = []
        for index, word in line:
            advance = font.getlength(word.text) + space
            if not rows or widths[-1] + advance > LINE_WIDTH * frame_width:
                rows.append([])
                widths.append(0)
            rows[-1].append((index, word, widths[-1]))
            widths[-1] += advance
        for number, (row, width) in enumerate(zip(rows, widths, strict=True)):
            for index, word, left in row:
                if drawn := ink(font, word.text):
                    x0, y0, x1, y1 = font.getbbox(word.text, anchor="lm")
                    rest = (
                        left + (x0 + x1 + space - width) / 2,
                        (y0 + y1) / 2 + (number - (len(rows) - 1) / 2) * LEADING * font.size,
                    )
                    yield Sprite(index, word, np.asarray(drawn), np.array(rest), *span)
