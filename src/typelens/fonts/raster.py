"""Drawing text with Pillow, cut and fitted by its ink."""

import json
from collections.abc import Sequence
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image, ImageFont

from typelens.fonts.tables import LETTERS

DEJAVU = "matplotlib/mpl-data/fonts/ttf/DejaVuSans.ttf"
LATIN_END = 0x250  # the first code point past the Latin blocks
OVERSAMPLING = 2  # em size over picture size: capitals are then scaled down, which also evens out hinting


def open_font(path: Path | BytesIO, pixels: int, font_index: int = 0, axes: str = "") -> ImageFont.FreeTypeFont:
    try:
        return _opened(path, pixels, font_index, axes)
    except OSError as error:
        try:
            repaired = _unhinted(path, font_index)
        except Exception:  # the damage is not in its hinting
            raise error from None
        return _opened(repaired, pixels, 0, axes)


def label_font(pixels: int) -> ImageFont.FreeTypeFont:
    """DejaVu Sans, which comes with matplotlib, has the accents and alphabets that font names use."""
    return open_font(Path(str(distribution("matplotlib").locate_file(DEJAVU))), pixels)


def _unhinted(path: Path | BytesIO, font_index: int) -> BytesIO:
    """Pillow cannot switch hinting off, and FreeType draws nothing of a font whose hinting programs fail."""
    from fontTools import subset  # slow to import, and seldom needed

    options = subset.Options(hinting=False, notdef_outline=True, legacy_kern=True, font_number=font_index)
    with subset.load_font(path, options) as font:
        subsetter = subset.Subsetter(options)
        subsetter.populate(unicodes=range(LATIN_END))
        subsetter.subset(font)
        subset.save_font(font, data := BytesIO(), options)
    return BytesIO(data.getvalue())


def _opened(source: Path | BytesIO, pixels: int, font_index: int, axes: str) -> ImageFont.FreeTypeFont:
    # The basic layout gives the same pixels whether or not the system has libraqm. ImageFont.truetype is not
    # used because it falls back on a system font of the same name.
    font = ImageFont.FreeTypeFont(source, pixels, font_index, layout_engine=ImageFont.Layout.BASIC)
    if axes:
        font.set_variation_by_axes(json.loads(axes))
    font.getbbox("H")  # the first glyph runs the font's own hinting programs
    return font


def ink(font: ImageFont.FreeTypeFont, text: str) -> Image.Image | None:
    """The text, white on black and cut to its ink; None if it has none."""
    placed = placed_ink(font, text)
    return placed[0] if placed else None


def placed_ink(font: ImageFont.FreeTypeFont, text: str) -> tuple[Image.Image, int, int] | None:
    """With its left and top, from the pen on the baseline."""
    mask, (left, top) = font.getmask2(text, "L", anchor="ls")  # ImageDraw would load each glyph once more
    box = mask.getbbox()
    return (Image.Image()._new(mask.crop(box)), left + box[0], top + box[1]) if box else None


def capitals(path: Path | BytesIO, size: int, margin: float, font_index: int = 0, axes: str = "") -> np.ndarray:
    return fitted_capitals(open_font(path, OVERSAMPLING * size, font_index, axes), size, margin)


def fitted_capitals(font: ImageFont.FreeTypeFont, size: int, margin: float) -> np.ndarray:
    """A to Z as (26, size, size), each centred and as large as fits. Ink is 255."""
    room = size - 2 * round(margin * size)
    drawings = [ink(font, letter) or Image.new("L", (1, 1)) for letter in LETTERS]
    return centred(drawings, size, [room / max(drawn.size) for drawn in drawings])


def centred(drawings: Sequence[Image.Image], size: int, scales: Sequence[float]) -> np.ndarray:
    """Each on a square of its own. They share one picture, since turning one into an array is slow."""
    column = Image.new("L", (size, size * len(drawings)))
    for number, (drawn, scale) in enumerate(zip(drawings, scales, strict=True)):
        width, height = max(1, round(drawn.width * scale)), max(1, round(drawn.height * scale))
        corner = (size - width) // 2, number * size + (size - height) // 2
        column.paste(drawn.resize((width, height), Image.Resampling.HAMMING), corner)
    return np.array(column).reshape(-1, size, size)
