"""Renders a lyric video, and the true box of each word in each frame."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import pandas as pd
from PIL import ImageColor

from typelens.boxes import CORNERS, placement
from typelens.fonts.raster import open_font
from typelens.media.encoding import encoder
from typelens.progress import progress
from typelens.synth.typography import SungWord, typeset


@dataclass(frozen=True)
class Look:
    font: Path
    motion: str = "still"
    colour: str = "white"
    ground: str = "navy"
    size: tuple[int, int] = (960, 540)
    fps: int = 24
    em: float = 0.11  # frame heights


def render_video(path: Path, words: Sequence[SungWord], look: Look, seconds: float, audio: Path | None) -> pd.DataFrame:
    """Write an MP4 and return its ground truth. Words partly off screen are marked `ignore`."""
    sprites = list(typeset(words, open_font(look.font, round(look.em * look.size[1])), look.size[0]))
    ground, colour = _ground(look), np.array(ImageColor.getrgb(look.colour)[2::-1], np.uint8)
    truth = []

    with encoder(path, look.size, look.fps, audio) as write:
        for number in progress(range(round(seconds * look.fps)), f"rendering {path.name}"):
            frame, time = ground.copy(), number / look.fps
            for sprite in sprites:
                if sprite.word.start <= time < sprite.line_end:
                    box = sprite.box(time, look.motion, look.size)
                    _paint(frame, sprite.ink, box, colour)
                    clipped = (box < 0).any() or (box > look.size).any()
                    truth.append((number, sprite.index, sprite.word.text, *box.ravel().round(1), int(clipped)))
            write(frame)
    return pd.DataFrame(truth, columns=["frame", "word_index", "word", *CORNERS, "ignore"])


def _ground(look: Look) -> np.ndarray:
    across, down = np.meshgrid(*(np.linspace(-1, 1, side) for side in look.size))
    vignette = 1 - 0.2 * (across**2 + down**2)
    return (vignette[..., None] * ImageColor.getrgb(look.ground)[2::-1]).astype(np.uint8)


def _paint(frame: np.ndarray, ink: np.ndarray, box: np.ndarray, colour: np.ndarray) -> None:
    left, top = np.floor(box.min(0)).clip(0).astype(int)
    right, bottom = np.ceil(box.max(0)).clip(0).astype(int)
    if (area := frame[top:bottom, left:right]).size:
        matrix = placement(box - (left, top), *ink.shape[::-1])
        alpha = cv2.warpAffine(ink, matrix, area.shape[1::-1]).astype(np.float32) / 255
        area[:] = cv2.blendLinear(cv2.repeat(colour[None, None], *alpha.shape), area, alpha, 1 - alpha)
