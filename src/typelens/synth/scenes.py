"""Synthetic frames crowded with words, to train detectors and recognisers."""

from dataclasses import dataclass, replace
from itertools import compress

import cv2
import numpy as np

from typelens.boxes import as_points, clipped, grown, height_of, overlap, width_of
from typelens.media.jpeg import as_jpeg, decoded
from typelens.synth.backdrops import any_colour, backdrop, doodle
from typelens.synth.finishes import GHOST_CONTRAST, PLAIN_CONTRAST, Finish, any_finish, contrasting, paint
from typelens.synth.layouts import SetWord, set_block
from typelens.synth.lettering import Typecase, made_up_word

EMS = (14.0, 150.0)  # pixels: 4% to over 40% of the height of a frame that is 640 wide
BLOCKS = 4
MIN_VISIBLE = 0.4  # share of a word's height, and of its height's worth of length, that must be in the frame


@dataclass(frozen=True)
class Scene:
    picture: np.ndarray  # BGR
    boxes: np.ndarray  # (word, 4, 2), around the visible part of each word's ink
    texts: list[str]  # empty for a word that is cut off or cannot be read
    slivers: np.ndarray  # boxes of words that show too little to count either way


def draw_scene(case: Typecase, size: tuple[int, int], rng: np.random.Generator, plain: bool = False) -> Scene:
    """A `plain` scene has no ghosts and no words at steep angles."""
    picture = backdrop(size, rng)
    placed = _ghost(picture, case, rng) if not plain and rng.random() < 0.2 else []
    for _ in range(rng.integers(0, 5) * (rng.random() < 0.5)):
        doodle(picture, rng.random(2) * size, 2 ** rng.uniform(2.5, 6), any_colour(rng), rng)
    taken = np.empty((0, 4, 2))
    for _ in range(BLOCKS):
        collage = rng.random() < 0.45
        words = _block(case, size, EMS, collage, 0.0 if plain else 0.3, rng)
        boxes = as_points(np.array([word.corners for word in words]))
        free = (boxes.max(1) > 0).all(1) & (boxes.min(1) < size).all(1) & ~overlap(boxes, taken).any(1)
        if words := list(compress(words, free)):
            _paint_block(picture, words, collage, rng)
            placed += words
            taken = np.concatenate([taken, grown(boxes[free], 0.2)])
    return _labelled(_degraded(picture, rng), placed)


def _block(
    case: Typecase,
    size: tuple[int, int],
    ems: tuple[float, float],
    collage: bool,
    turned: float,
    rng: np.random.Generator,
) -> list[SetWord]:
    em = ems[0] * (ems[1] / ems[0]) ** rng.beta(1.9, 2.2)
    count = 1 if rng.random() < 0.25 else rng.integers(2, 3 + min(8, 300 / em))
    texts = [made_up_word(rng) for _ in range(count)] if rng.random() > 0.03 else [""] * min(count, 2)
    words = set_block(texts, case, em, rng.uniform(0.5, 1.3) * size[0], collage, rng)
    angle = rng.normal(0, 0.1) * (rng.random() < 0.3)
    if rng.random() < turned:
        angle = rng.choice(
            [rng.normal(0, 0.45), rng.uniform(-np.pi, np.pi), rng.choice([-1, 1]) * np.pi / 2], p=[0.55, 0.25, 0.2]
        )
    middle = complex(*(rng.uniform(0.12, 0.88, 2) * size))
    return [replace(word, corners=word.corners * np.exp(1j * angle) + middle) for word in words]


def _ghost(picture: np.ndarray, case: Typecase, rng: np.random.Generator) -> list[SetWord]:
    """Faint words, mostly large, for others to be painted over."""
    words = _block(case, picture.shape[1::-1], (35.0, 260.0), False, 0.1, rng)
    for word in words:
        ground, roughness = _ground(picture, as_points(word.corners))
        fill = contrasting(ground, PLAIN_CONTRAST, rng).astype(np.uint8)[None, None]
        paint(picture, word.ink, as_points(word.corners), _faint(Finish(fill), ground, roughness, rng))
    return words


def _paint_block(picture: np.ndarray, words: list[SetWord], collage: bool, rng: np.random.Generator) -> None:
    boxes = np.array([as_points(word.corners) for word in words])
    if rng.random() < 0.07:
        colour, margin = any_colour(rng).tolist(), rng.uniform(0.1, 0.4)
        for box in boxes:
            cv2.fillConvexPoly(picture, grown(box, margin).astype(np.int32), colour, cv2.LINE_AA)
    ground, roughness = _ground(picture, boxes.reshape(-1, 2))
    finishes = [any_finish(ground, rng) for _ in range(rng.integers(1, 5) if collage else 1)]
    pale = rng.random() < 0.12
    for word, box in zip(words, boxes, strict=True):
        finish, chance = finishes[rng.integers(len(finishes))], rng.random(3)
        if pale or chance[0] < 0.06:
            finish = _faint(finish, ground, roughness, rng)
        if chance[1] < 0.07:
            finish = replace(finish, smear=rng.uniform(0.05, 0.8) * np.exp(2j * np.pi * rng.random()))
        if chance[2] < 0.04:
            beside = box[rng.integers(4)] + rng.normal(0, 0.5, 2) * height_of(box)
            doodle(picture, beside, rng.uniform(0.2, 0.6) * height_of(box), finish.fill[0, 0].astype(float), rng)
        paint(picture, word.ink, box, finish)


def _ground(picture: np.ndarray, points: np.ndarray) -> tuple[np.ndarray, float]:
    """The mean colour under these points, and its spread."""
    limits = np.array(picture.shape[1::-1])
    (left, top), (right, bottom) = points.min(0).clip(0, limits - 1).astype(int), points.max(0).clip(0).astype(int) + 1
    mean, spread = cv2.meanStdDev(picture[top:bottom, left:right])
    return mean.ravel(), float(spread.mean())


def _faint(finish: Finish, ground: np.ndarray, roughness: float, rng: np.random.Generator) -> Finish:
    contrast = abs(finish.fill.mean((0, 1)) - ground).mean()
    wanted = (GHOST_CONTRAST + roughness) * rng.uniform(1, 3) * (2 if finish.hollow else 1)
    return replace(finish, opacity=min(1.0, wanted / max(contrast, 1)))


def _degraded(picture: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    if rng.random() < 0.25:
        picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.4, 1.2))
    if rng.random() < 0.35:
        picture = decoded(as_jpeg(picture, int(rng.integers(40, 95))))
    return picture


def _labelled(picture: np.ndarray, words: list[SetWord]) -> Scene:
    boxes, texts, slivers = [], [], []
    for word in words:
        whole = as_points(word.corners)
        if (box := clipped(whole, picture.shape[1::-1])) is None:
            continue
        height, width = height_of(whole), width_of(whole)
        if height_of(box) < MIN_VISIBLE * height or width_of(box) < MIN_VISIBLE * min(width, 1.5 * height):
            slivers.append(box)
        else:
            boxes.append(box)
            texts.append(word.text if np.allclose(box, whole, atol=0.1 * height) else "")
    return Scene(picture, np.reshape(boxes, (-1, 4, 2)), texts, np.reshape(slivers, (-1, 4, 2)))
