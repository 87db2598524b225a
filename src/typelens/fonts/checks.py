"""Why a face cannot stand for a design of the Latin capitals."""

import re

import numpy as np

from typelens.errors import InputError
from typelens.fonts.faces import Face
from typelens.fonts.tables import LETTERS

MIN_DISTINCT_SHAPES = 20  # of 26: a real design may turn N into Z or M into W, but not much more
MAX_BAR_LETTERS = 13  # in a real design only I, and in the most abstract a few more, are plain bars
BAR_VARIATION = 0.02  # mean change of ink down a column, as a share of full ink
# Scribbles and pictures have no simple mark in their pixels, so these go by name.
NOT_LETTERS = re.compile(r"\b(barcode|redacted|dingbats?|(wing|web)dings)\b", re.IGNORECASE)


def check_characters(face: Face) -> None:
    if not face.characters:
        raise InputError("its Unicode character map is missing or has no ASCII characters", "no_latin")
    if missing := "".join(letter for letter in LETTERS if letter not in face.characters):
        raise InputError(f"it lacks the capitals {missing}", "missing_letters")
    check_name(face.family)


def check_name(family: str) -> None:
    if named := NOT_LETTERS.search(family):
        raise InputError(f"its name marks it as a {named[0].lower()} font", "not_letters")


def check_shapes(glyphs: np.ndarray) -> None:
    if empty := "".join(letter for letter, inked in zip(LETTERS, glyphs.max((1, 2)), strict=True) if not inked):
        raise InputError(f"the capitals {empty} have no ink", "empty_glyphs")
    if (distinct := len({glyph.tobytes() for glyph in glyphs})) < MIN_DISTINCT_SHAPES:
        raise InputError(f"its 26 capitals have only {distinct} different shapes", "not_letters")
    if are_bars(glyphs[:, ::2, ::2]).sum() > MAX_BAR_LETTERS:
        raise InputError("most of its capitals are bars or blocks", "not_letters")


def are_bars(glyphs: np.ndarray) -> np.ndarray:
    """For each, whether its inked rows all lie near their median."""
    inked = glyphs.any(2)
    rows, blank = inked.sum(1), (~inked).sum(1)
    columns = np.sort(glyphs.transpose(0, 2, 1).astype(np.int16, order="C"))  # the blank rows sort first
    median = columns[np.arange(len(glyphs)), :, blank + (rows - 1) // 2]
    spread = np.abs(columns - median[..., None]).sum((1, 2)) - blank * median.sum(1)
    return spread < 255 * BAR_VARIATION * rows * (columns[..., -1] > 0).sum(1)
