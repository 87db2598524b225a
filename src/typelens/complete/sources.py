"""What a designer hands in, a font file or a folder of pictures, as a font and its reference capitals."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from fontTools.pens.boundsPen import BoundsPen
from fontTools.ttLib import TTFont
from PIL import Image

from typelens.complete.assembly import add_glyphs
from typelens.complete.letters import BOTTOM, TOP, WIDTH, ByLetter, Letter, fitted_picture
from typelens.complete.model import CompleterModel
from typelens.complete.outlines import traced
from typelens.complete.placing import aligned, placed
from typelens.complete.truetype import CAP_HEIGHT, blank_font, open_truetype
from typelens.encoder.reading import read_ink
from typelens.errors import InputError
from typelens.fonts.checks import are_bars, check_name
from typelens.fonts.faces import refusing_damage
from typelens.fonts.raster import open_font
from typelens.fonts.tables import LETTERS

DRAWN_SIZE = 160  # pixels of a usual capital, as it is rendered or traced
MAX_SPREAD = 20  # the largest capital's size over a usual one's
MIN_PLACEHOLDERS = 3  # capitals of one shape that show it to be a stand-in. I and J may be twins.
MIN_PICTURE = 12  # pixels of ink


@dataclass(frozen=True)
class Source:
    font: TTFont
    pictures: ByLetter
    boxes: ByLetter  # in font units


def read_font(path: Path) -> Source:
    with refusing_damage():
        font = open_truetype(path)
        check_name(font["name"].getBestFamilyName() or "")
        boxes = _boxes(font)
        sizes = [max(box[TOP] - box[BOTTOM], box[WIDTH]) / font["head"].unitsPerEm for box in boxes.values()] or [1]
        if max(sizes) > MAX_SPREAD * np.median(sizes):
            raise InputError(f"one of its capitals is over {MAX_SPREAD} times the size of the others", "too_large")
        face = open_font(path, max(1, round(DRAWN_SIZE / np.median(sizes))))
        drawn = {letter: Letter.of(face, letter) for letter in boxes}
    pictures = {letter: own.fitted()[0] for letter, own in drawn.items() if own.ink.any()}
    shapes = Counter(picture.tobytes() for picture in pictures.values())
    pictures = {letter: own for letter, own in pictures.items() if shapes[own.tobytes()] < MIN_PLACEHOLDERS}
    if not pictures:
        raise InputError("it has no capital from A to Z to go by: each is absent, empty or a stand-in", "no_references")
    telling = [picture for letter, picture in pictures.items() if letter != "I"]
    if telling and all(are_bars(picture[None] // 128 * 255)[0] for picture in telling):
        raise InputError("its capitals are bars or blocks", "not_letters")
    return Source(font, pictures, {letter: boxes[letter] for letter in pictures})


def read_pictures(folder: Path, model: CompleterModel) -> Source:
    """Each picture may have its own scale and margins, so the network says where its letter stands."""
    inks = {letter: _scaled(read_ink(path), path) for letter, path in _letter_files(folder).items()}
    pictures = {letter: fitted_picture(ink) for letter, ink in inks.items()}
    boxes = aligned(model.guess_boxes(pictures), {"H": np.array([0.0, 1.0])}, 1)
    font = blank_font(folder.resolve().name)
    add_glyphs(font, {letter: placed(traced(ink / 255), CAP_HEIGHT * boxes[letter]) for letter, ink in inks.items()})
    return Source(font, pictures, _boxes(font))


def _boxes(font: TTFont) -> ByLetter:
    """Of the capitals that have an outline, other than that of the missing glyph."""
    mapped, glyphs, boxes = ("cmap" in font and font.getBestCmap()) or {}, font.getGlyphSet(), {}
    outlines = font["glyf"]
    missing = outlines[font.getGlyphName(0)].getCoordinates(outlines)[0]
    for letter in LETTERS:
        if (name := mapped.get(ord(letter))) and outlines[name].getCoordinates(outlines)[0] != missing:
            glyphs[name].draw(pen := BoundsPen(glyphs, ignoreSinglePoints=True))
            if pen.bounds:
                left, bottom, right, top = pen.bounds
                boxes[letter] = np.array([bottom, top, left, glyphs[name].width - right, right - left], float)
    return boxes


def _letter_files(folder: Path) -> dict[str, Path]:
    """A.png or a.png; A_.png too, as font editors name capitals. Beside A.png, a.png is the small letter."""
    files: dict[str, Path] = {}
    for path in sorted(folder.iterdir()):
        if re.fullmatch("[A-Z]_?|[a-z]", path.stem) and path.suffix.lower() in Image.registered_extensions():
            if path.stem[0] in files:
                raise InputError(f"both {files[path.stem[0]].name} and {path.name} are there: keep one", "ambiguous")
            files[path.stem[0]] = path
    if not files:
        raise InputError("it holds no picture named after a capital, such as A.png", "no_references")
    capitals = {letter: path for letter, path in files.items() if letter.isupper()}
    return capitals or {letter.upper(): path for letter, path in files.items()}


def _scaled(ink: np.ndarray, path: Path) -> np.ndarray:
    if max(ink.shape) < MIN_PICTURE:
        raise InputError(f"the letter in {path.name} is under {MIN_PICTURE} pixels", "too_small")
    scale = 1.5 * DRAWN_SIZE / max(ink.shape)
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    return cv2.resize(np.pad(ink, 2), None, fx=scale, fy=scale, interpolation=method)
