"""Drawing text with Pillow, cut and fitted by its ink."""

import json
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from typelens.fonts.tables import LETTERS

OVERSAMPLING = 2  # em size over picture size: capitals are then scaled down, which also evens out hinting


def open_font(path: Path, pixels: int, font_index: int = 0, axes: str = "") -> ImageFont.FreeTypeFont:
    # The basic layout gives the same pixels whether or not the system has libraqm. ImageFont.truetype is not
    # used because it falls back on a system font of the same name.
    font = ImageFont.FreeTypeFont(path, pixels, font_index, layout_engine=ImageFont.Layout.BASIC)
    if axes:
        font.set_variation_by_axes(json.loads(axes))
    return font


def ink(font: ImageFont.FreeTypeFont, text: str) -> Image.Image | None:
    """The text, white on black and cut to its ink; None if it has none."""
    left, top, right, bottom = map(int, font.getbbox(text))
    canvas = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(canvas).text((-left, -top), text, 255, font)
    box = canvas.getbbox()
    return canvas.crop(box) if box else None


def capitals(path: Path, size: int, margin: float, font_index: int = 0, axes: str = "") -> np.ndarray:
    """A to Z as (26, size, size), each centred and as large as fits. Ink is 255."""
    font = open_font(path, OVERSAMPLING * size, font_index, axes)
    room = size - 2 * round(margin * size)
    glyphs = np.zeros((len(LETTERS), size, size), np.uint8)
    for glyph, letter in zip(glyphs, LETTERS, strict=True):
        if drawn := ink(font, letter):
            width, height = (max(1, round(side * room / max(drawn.size))) for side in drawn.size)
            top, left = (size - height) // 2, (size - width) // 2
            fitted = drawn.resize((width, height), Image.Resampling.HAMMING)
            glyph[top : top + height, left : left + width] = np.asarray(fitted)
    return glyphs
