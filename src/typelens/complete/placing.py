"""Stands new letters on the font's baseline, at its cap height and with its spacing."""

from dataclasses import dataclass

import numpy as np

from typelens.complete.letters import BOTTOM, LEFT, RIGHT, TOP, WIDTH, ByLetter
from typelens.complete.outlines import Outline, bounds_of, moved
from typelens.errors import InputError

# Letters that end at one height in nearly every design. The round ones overshoot the flat ones.
ALIGNED = ((TOP, "BDEFHIJKLMNPRTUVWXYZ"), (TOP, "CGOQS"), (BOTTOM, "ABDEFHIKLMPRTXYZ"), (BOTTOM, "CGOSU"))
AGREEMENT = 0.04  # in cap heights: a reference further from the forecast has a swash or a tail
PULL = 0.1  # a new letter that ends within this of its group's height is moved to it
MIN_ADVANCE = 0.15
MIN_FIXED_PITCH = 4  # references of one advance that make a font monospaced. H, N and U often share one.
MAX_FILL = 0.97  # of a fixed advance


@dataclass(frozen=True)
class Glyph:
    outline: Outline
    advance: float


def aligned(forecast: ByLetter, known: ByLetter, cap_height: float) -> ByLetter:
    boxes = {letter: box.copy() for letter, box in forecast.items()}
    for edge, letters in ALIGNED:
        if not (group := [boxes[letter] for letter in letters if letter in boxes]):
            continue
        height = np.median([box[edge] for box in group])
        heights = [known[letter][edge] for letter in letters if letter in known]
        height = np.median([own for own in heights if abs(own - height) < AGREEMENT * cap_height] or [height])
        for box in group:
            box[edge] = height if abs(box[edge] - height) < PULL * cap_height else box[edge]
    return boxes


def fixed_pitch(known: ByLetter, declared: bool) -> float | None:
    """The advance that every letter has, if there is one."""
    advances = [box[[LEFT, WIDTH, RIGHT]].sum() for box in known.values()]
    even = np.ptp(advances) < 1e-4 * max(advances)
    return float(advances[0]) if even and (declared or len(advances) >= MIN_FIXED_PITCH) else None


def placed(outline: Outline, box: np.ndarray, pitch: float | None = None, give: float = 0) -> Glyph:
    """The outline's width meets the box's halfway, by at most the share `give`. A fixed pitch may squeeze it."""
    if not outline:
        raise InputError("its letters are too faint or too fine to trace", "no_references")
    low, high = bounds_of(outline)
    height = box[TOP] - box[BOTTOM]
    scale = np.full(2, height / (high - low)[1])
    scale[0] *= np.clip(max(box[WIDTH] / (scale[0] * (high - low)[0]), 0) ** 0.5, 1 - give, 1 + give)
    width, left = scale[0] * (high - low)[0], box[LEFT]
    if pitch:
        squeeze = min(1, max(MAX_FILL * pitch, pitch - box[LEFT] - box[RIGHT]) / width)
        scale[0] *= squeeze
        left = (pitch - squeeze * width + box[LEFT] - box[RIGHT]) / 2
    advance = pitch or max(left + width + box[RIGHT], MIN_ADVANCE * height)
    return Glyph(moved(outline, scale, np.array([left, box[BOTTOM]]) - scale * low), advance)
