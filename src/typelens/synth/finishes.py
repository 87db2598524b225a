"""Paints a word into a frame, with the effects that lyric videos use."""

from dataclasses import dataclass

import cv2
import numpy as np

from typelens.boxes import height_of, placement, width_of
from typelens.synth.backdrops import any_colour

PLAIN_CONTRAST = 70  # of 255, in the channel that differs most
GHOST_CONTRAST = 14  # the least at which a word can still be read on a smooth ground


@dataclass(frozen=True)
class Finish:
    """Lengths are in word heights."""

    fill: np.ndarray  # a small BGR picture, stretched over the word
    opacity: float = 1.0
    hollow: float = 0.0  # width of the line that the letters are drawn with
    wear: np.ndarray | None = None  # a small picture of how much ink is left, from 0 to 1
    backing: np.ndarray | None = None  # colour of an outline, shadow or glow
    spread: float = 0.0  # of the backing
    softness: float = 0.0
    offset: complex = 0j
    smear: complex = 0j  # how far the word moves while the shutter is open


def contrasting(ground: np.ndarray, least: float, rng: np.random.Generator) -> np.ndarray:
    """Video keeps less of hue than of brightness, so hue counts for less."""
    while True:
        colour = any_colour(rng)
        if max(abs((colour - ground) @ [0.11, 0.59, 0.3]), 0.5 * abs(colour - ground).max()) >= least:
            return colour


def any_finish(ground: np.ndarray, rng: np.random.Generator) -> Finish:
    """One that can be read on a ground of this mean colour."""
    colour, chance = contrasting(ground, PLAIN_CONTRAST, rng), rng.random(5)
    fill = colour[None, None]
    if chance[0] < 0.15:
        grain = (2, 1) if chance[0] < 0.07 else rng.integers(3, 30, 2)
        fill = fill + rng.normal(0, 45, (*grain, 1 + 2 * rng.integers(2)))
    backing = None if chance[1] > 0.35 else colour if chance[1] < 0.06 else contrasting(colour, 50, rng)
    outlined = 0.06 <= chance[1] < 0.2
    return Finish(
        fill.clip(0, 255).astype(np.uint8),
        hollow=rng.uniform(0.015, 0.06) if chance[2] < 0.09 else 0.0,
        wear=rng.normal(1.3, 0.8, (24, 64)).clip(0, 1).astype(np.float32) if chance[3] < 0.07 else None,
        backing=backing,
        spread=rng.uniform(0.02, 0.08) if outlined else 0.0,
        softness=0.0 if outlined else rng.uniform(0.04, 0.15) if chance[1] < 0.06 else rng.choice([0, 0.02, 0.06]),
        offset=complex(*rng.normal(0.02, 0.045, 2)) if chance[1] >= 0.17 else 0j,
    )


def paint(frame: np.ndarray, ink: np.ndarray, box: np.ndarray, finish: Finish) -> None:
    height = float(height_of(box))
    reach = 2 + height * (finish.spread + 2 * finish.softness + abs(finish.offset) + abs(finish.smear) / 2)
    left, top = np.floor(box.min(0) - reach).clip(0).astype(int)
    right, bottom = np.ceil(box.max(0) + reach).clip(0).astype(int)
    if not (area := frame[top:bottom, left:right]).size:
        return
    size = area.shape[1::-1]
    edge = _disc(max(finish.hollow * len(ink), 0.7 * len(ink) / height)) if finish.hollow else None
    face = ink if edge is None else ink - cv2.erode(ink, edge, borderValue=0)
    if height < len(ink) / 1.3:  # warping only samples
        face = cv2.resize(
            face, (max(1, round(float(width_of(box)))), max(1, round(height))), interpolation=cv2.INTER_AREA
        )
    matrix = placement(box - (left, top), *face.shape[::-1])
    alpha = cv2.warpAffine(face, matrix, size).astype(np.float32) * np.float32(finish.opacity / 255)
    if finish.wear is not None:
        alpha *= cv2.resize(finish.wear, size)
    if finish.smear:
        steps = np.linspace(-0.5, 0.5, 3 if abs(finish.smear) > 0.5 else 5) * finish.smear * height
        alpha = sum(_shifted(alpha, step) for step in steps) / np.float32(len(steps))
    if finish.backing is not None:
        under = cv2.dilate(alpha, _disc(finish.spread * height)) if finish.spread else alpha
        under = cv2.GaussianBlur(under, (0, 0), finish.softness * height) if finish.softness else under
        _blend(area, finish.backing.astype(np.uint8)[None, None], _shifted(under, finish.offset * height))
    _blend(area, finish.fill, alpha)


def _disc(radius: float) -> np.ndarray:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * max(1, round(radius)) + 1,) * 2)


def _shifted(alpha: np.ndarray, by: complex) -> np.ndarray:
    return cv2.warpAffine(alpha, np.array([[1, 0, by.real], [0, 1, by.imag]]), alpha.shape[::-1]) if by else alpha


def _blend(area: np.ndarray, fill: np.ndarray, alpha: np.ndarray) -> None:
    area[:] = cv2.blendLinear(cv2.resize(fill, alpha.shape[::-1]), area, alpha, 1 - alpha)
