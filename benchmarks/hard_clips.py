"""Renders lyric clips that are harder than the demo's, with their ground truth. All are synthetic.

Usage: hard_clips.py clips|stills PROJECT PHOTOS_DIR LYRICS_DIR OUT_DIR [SEED]. The fonts are the project's test
families, which no model trains on. `clips` have words that spin, drop, whip, shake and cross-fade. `stills` hold a
crowded collage for a second each, with pale, clipped and half-hidden words, which all count.
"""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import cycle, islice
from pathlib import Path

import cv2
import numpy as np
import pandas as pd

from typelens.atomic import write_text
from typelens.boxes import CORNERS, area_of, as_points, clipped, height_of
from typelens.config.load import load_config, read_yaml
from typelens.export import export
from typelens.media.encoding import encoder
from typelens.synth.backdrops import any_colour, doodle
from typelens.synth.finishes import Finish, any_finish, paint
from typelens.synth.layouts import SetWord, set_block
from typelens.synth.lettering import Typecase, case_of

SIZE, FPS, VIDEOS, LINES = (1280, 720), 25, 10, 8
MIDDLE = complex(*SIZE) / 2
WORD_SECONDS, HOLD_SECONDS, ARRIVAL_SECONDS, FADE_SECONDS = 0.22, 0.6, 0.3, 0.2
# From how much of its arrival a word has left (1 to 0), and the time, to its shift (frame heights) and turn × scale.
MOVES: dict[str, Callable[[float, float], tuple[complex, complex]]] = {
    "spin": lambda left, time: (0, np.exp(2.5j * left) * (1 - 0.8 * left)),
    "drop": lambda left, time: (-0.5j * left * abs(np.cos(5 * (1 - left))), 1),
    "whip": lambda left, time: (1.2 * left**2, 1),
    "slam": lambda left, time: (0, 1 + 2 * left**2),
    "shake": lambda left, time: (
        0.015 * (np.sin(31 * time) + 1j * np.sin(23 * time)),
        np.exp(0.03j * np.sin(17 * time)),
    ),
}


@dataclass(frozen=True)
class Shown:
    word: SetWord
    finish: Finish
    start: float
    end: float  # of its line
    turn: complex  # of its line


def _lines(
    texts: list[list[str]], case: Typecase, ground: np.ndarray, still: bool, rng: np.random.Generator
) -> list[Shown]:
    shown, start, collage = [], 0.0, still or rng.random() < 0.5
    for line in texts:
        words = set_block(line, case, SIZE[1] * rng.uniform(0.09, 0.24 if still else 0.16), 0.7 * SIZE[0], collage, rng)
        points = np.concatenate([word.corners for word in words])
        room = min(1, (0.54 if still else 0.42) * min(SIZE[0] / points.real.max(), SIZE[1] / points.imag.max()))
        turn = room * np.exp(1j * rng.choice([0, 0, rng.normal(0, 0.25)]))
        finishes = [any_finish(ground, rng) for _ in range(3 if collage else 1)]
        end = start + (1 if still else WORD_SECONDS * len(words) + HOLD_SECONDS)
        for number, word in enumerate(words):
            finish = finishes[rng.integers(len(finishes))]
            if still and rng.random() < 0.2:
                finish = replace(finish, opacity=rng.uniform(0.25, 0.5))
            if still and number == 0 and rng.random() < 0.4:  # large and faint, behind the rest
                word = replace(
                    word, corners=(word.corners - word.corners.mean()) * 2.2 + complex(*rng.normal(0, 90, 2))
                )
                finish = Finish(finish.fill, 0.25)
            shown.append(Shown(word, finish, start + (not still) * WORD_SECONDS * number, end, turn))
        start = end
    return shown


def _frames(
    shown: list[Shown], ground: np.ndarray, move: str | None, truth: list[tuple[object, ...]]
) -> Iterator[np.ndarray]:
    for number in range(round(shown[-1].end * FPS)):
        time = number / FPS
        pan = cv2.getRotationMatrix2D((MIDDLE.real, MIDDLE.imag), 0, 1 + 0.015 * time * bool(move))
        frame = cv2.warpAffine(ground, pan, SIZE)
        for index, item in enumerate(shown):
            fading = min(1, 1 - (time - item.end) / FADE_SECONDS) if move else time < item.end
            if time < item.start or fading <= 0:
                continue
            left = max(0, 1 - (time - item.start) / ARRIVAL_SECONDS)
            shift, turn = MOVES[move](left, time) if move else (0, 1)
            middle, camera = item.word.corners.mean(), np.exp(0.12j * np.sin(time) * bool(move))
            corners = ((item.word.corners - middle) * turn + middle) * item.turn * camera + shift * SIZE[1] + MIDDLE
            box = as_points(corners)
            paint(frame, item.word.ink, box, replace(item.finish, opacity=item.finish.opacity * fading))
            if (visible := clipped(box, SIZE)) is not None:
                unclear = fading < 0.7 or area_of(visible) < 0.95 * area_of(box) or height_of(box) < 0.025 * SIZE[1]
                truth.append((number, index, item.word.text, *visible.ravel().round(1), int(bool(move and unclear))))
        yield frame


def _ground(photo: Path, plain: bool, rng: np.random.Generator) -> np.ndarray:
    picture = cv2.resize(cv2.imread(str(photo)), SIZE, interpolation=cv2.INTER_AREA)
    share = 0.1 if plain else 0.7
    picture = (share * picture + (1 - share) * any_colour(rng)).astype(np.uint8)
    for _ in range(6):
        doodle(picture, rng.random(2) * SIZE, rng.uniform(20, 90), any_colour(rng), rng)
    return picture


def main(kind: str, project: Path, photos: Path, lyrics: Path, out: Path, seed: int) -> None:
    folder, results = load_config(read_yaml(project / "config/config.yaml")).fonts.path, project / "results/fonts"
    assert folder
    case = case_of(project / folder, results / "catalog.parquet", results / "split.parquet", "test")
    rng, pictures, still = (
        np.random.default_rng([seed, kind == "stills"]),
        sorted(photos.rglob("*.jpg")),
        kind == "stills",
    )
    songs = [path.read_text(encoding="utf-8").replace("’", "'").splitlines() for path in sorted(lyrics.glob("*.txt"))]
    for number, move in enumerate(islice(cycle(MOVES), VIDEOS)):
        song, name = songs[rng.integers(len(songs))], f"{'still' if still else move}-{number}"
        texts = [line.split()[:9] for line in song[rng.integers(len(song) - LINES) :][:LINES]]
        ground = _ground(pictures[rng.integers(len(pictures))], number % 3 == 0 or (still and number % 3 == 1), rng)
        shown = _lines(texts, case, ground[200:520, 300:980].mean((0, 1)), still, rng)
        truth: list[tuple[object, ...]] = []
        with encoder(out / f"{name}.mp4", SIZE, FPS) as write:
            for frame in _frames(shown, ground, None if still else move, truth):
                write(frame)
        export(
            pd.DataFrame(truth, columns=["frame", "word_index", "word", *CORNERS, "ignore"]), out / f"{name}.truth.csv"
        )
        write_text(out / f"{name}.txt", "".join(" ".join(line) + "\n" for line in texts))


if __name__ == "__main__":
    project, photos, lyrics, out = map(Path, sys.argv[2:6])
    main(sys.argv[1], project, photos, lyrics, out, int(sys.argv[6]) if len(sys.argv) > 6 else 0)
