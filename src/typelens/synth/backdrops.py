"""What lies behind and beside the words of a synthetic frame: grounds, scenery and drawings."""

from functools import cache
from importlib import resources

import cv2
import numpy as np

# Public-domain and CC0 photographs that come with scikit-image.
PHOTOGRAPHS = (
    *("astronaut.png", "brick.png", "camera.png", "chelsea.png", "coffee.png", "coins.png"),
    *("grass.png", "gravel.png", "hubble_deep_field.jpg", "ihc.png", "rocket.jpg"),
)
PAINTINGS = 150
PAINTING_SIDE = 512  # pixels


def any_colour(rng: np.random.Generator) -> np.ndarray:
    """Designers like near-white, near-black, pastel and full colours more than chance does."""
    kind, hue = rng.random(), rng.uniform(0, 255, 3)
    if kind < 0.2:
        return 255 - hue * rng.uniform(0, 0.15)
    if kind < 0.35:
        return hue * rng.uniform(0, 0.25)
    return 255 - hue * 0.45 if kind < 0.55 else hue


def backdrop(size: tuple[int, int], rng: np.random.Generator) -> np.ndarray:
    """A BGR picture of this width and height."""
    wash = any_colour(rng) + rng.normal(
        0, rng.choice([0, 6, 20, 40]), (*rng.integers(2, 5, 2), 1 + 2 * rng.integers(2))
    )
    picture = cv2.resize(wash.clip(0, 255).astype(np.uint8), size, interpolation=cv2.INTER_LINEAR)
    if rng.random() < 0.62:
        strength = rng.choice([0.1, 0.25, 0.5, 0.8, 1.0, 1.0])
        picture = cv2.addWeighted(_scenery(size, rng), strength, picture, 1 - strength, 0)
    if rng.random() < 0.15:
        colour, largest = any_colour(rng).tolist(), rng.choice([2, 4, 12])
        for x, y, radius in (rng.random((rng.integers(10, 120) // largest * 2, 3)) * [*size, largest]).astype(int):
            cv2.circle(picture, (x, y), radius, colour, -1, cv2.LINE_AA)
    return picture


def doodle(
    picture: np.ndarray, middle: np.ndarray, radius: float, colour: np.ndarray, rng: np.random.Generator
) -> None:
    """A heart, star, flower, swirl, rule or scribble, such as is drawn beside lyrics."""
    turn, kind, petals = np.linspace(0, 2 * np.pi, 61), rng.integers(6), rng.integers(4, 10)
    if kind == 0:
        points = np.sin(turn) ** 3 - 1j * (0.8 * np.cos(turn) - 0.3 * np.cos(2 * turn) - 0.13 * np.cos(3 * turn))
    elif kind == 1:
        points = np.exp(1j * np.pi * np.arange(2 * petals + 1) / petals) * np.resize([1, 0.4], 2 * petals + 1)
    elif kind == 2:
        points = np.exp(1j * turn) * (0.7 + rng.uniform(0, 0.4) * np.cos(petals * turn))
    elif kind == 3:
        points = turn / 2 - 1.5 + rng.uniform(0.1, 0.5) * np.exp(1j * turn * rng.uniform(1, 4)) * np.cos(turn / 4)
    elif kind == 4:
        points = np.array([-1, 1]) * rng.uniform(1, 4) + 0j
    else:
        waves = np.arange(-4, 5)
        points = np.exp(1j * np.outer(turn, waves)) @ (rng.normal(0, 0.6, (9, 2)) @ [1, 1j] / (1 + abs(waves)))
    points = points * radius * np.exp(1j * rng.normal(0, rng.choice([0.02, 1])))
    outline = [(16 * (np.column_stack([points.real, points.imag]) + middle)).astype(np.int32)]
    if kind not in (3, 4) and rng.random() < 0.4:
        cv2.fillPoly(picture, outline, colour.tolist(), cv2.LINE_AA, 4)
    else:
        cv2.polylines(
            picture, outline, False, colour.tolist(), int(rng.integers(1, int(3 + radius / 12))), cv2.LINE_AA, 4
        )


def _scenery(size: tuple[int, int], rng: np.random.Generator) -> np.ndarray:
    number = rng.integers(len(PHOTOGRAPHS)) if rng.random() < 0.45 else len(PHOTOGRAPHS) + rng.integers(PAINTINGS)
    source = _source(int(number))
    matrix = cv2.getRotationMatrix2D((0, 0), rng.choice([0, 90, rng.uniform(0, 360)]), 2 ** rng.uniform(-1.8, 0.4))
    matrix[:, 2] = rng.random(2) * source.shape[1::-1] - matrix[:, :2] @ size / 2
    view = cv2.warpAffine(source, matrix, size, flags=cv2.WARP_INVERSE_MAP | 1, borderMode=cv2.BORDER_REFLECT)
    mixing = np.eye(3)[rng.permutation(3)] * rng.uniform(0.4, 1.3) + rng.normal(0, 0.15, (3, 3))
    return cv2.transform(view, np.column_stack([mixing, rng.normal(10, 25, 3)]))


@cache
def _source(number: int) -> np.ndarray:
    if number < len(PHOTOGRAPHS):
        return cv2.imread(str(resources.files("skimage") / "data" / PHOTOGRAPHS[number]))
    return _painting(np.random.default_rng(number))


def _painting(rng: np.random.Generator) -> np.ndarray:
    """Overlapping leaves, blocks or blades of every size, which have about the statistics of a photograph."""
    palette, kind, lean = rng.uniform(0, 255, (rng.integers(2, 6), 3)), rng.integers(4), rng.uniform(0, 180)
    picture = np.full((PAINTING_SIDE, PAINTING_SIDE, 3), palette[0], np.uint8)
    for radius in np.sort(3 / rng.uniform(0.02, 1, rng.choice([100, 600, 2500])) ** rng.uniform(0.6, 1.2))[::-1]:
        colour = (palette[rng.integers(len(palette))] * rng.uniform(0.5, 1.3) + rng.normal(0, 10, 3)).tolist()
        middle, sides = rng.uniform(0, PAINTING_SIDE, 2), radius * rng.uniform(0.6, 3, 2)
        if kind == 0:
            cv2.rectangle(
                picture, middle.astype(int), (middle + sides).astype(int), colour, int(rng.choice([-1, -1, 2]))
            )
        elif kind == 1:
            blade = (20 * sides[0], 1 + sides[1] / 8)
            cv2.ellipse(picture, (middle, blade, rng.normal(lean, 15)), colour, -1, cv2.LINE_AA)
        elif kind == 2:
            cv2.ellipse(picture, (middle, 2 * sides, rng.uniform(0, 180)), colour, -1, cv2.LINE_AA)
        else:
            doodle(picture, middle, 3 * radius, np.array(colour), rng)
    return cv2.GaussianBlur(picture, (0, 0), rng.choice([0.5, 0.8, 2.0]))
