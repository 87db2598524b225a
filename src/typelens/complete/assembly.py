"""Puts new glyphs and a new name in a TrueType font, and leaves the rest of it alone."""

import re
import zlib
from pathlib import Path

import numpy as np
from fontTools.pens.ttGlyphPen import TTGlyphPointPen
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables import _g_l_y_f

from typelens.complete.outlines import Outline
from typelens.complete.placing import Glyph
from typelens.errors import InputError

STALE_TABLES = {"DSIG", "hdmx", "LTSH", "VDMX"}  # a signature, and caches with an entry for each glyph
FAMILY, STYLE, UNIQUE, FULL, POSTSCRIPT, TYPOGRAPHIC_FAMILY = 1, 2, 3, 4, 6, 16
OTHER_NAMES = (18, 20, 21, 22, 25)  # rarely used, and they would still say the old name
MARK = "typelens;"  # starts the unique name of every font that we write
MAX_GLYPHS = 65_535


def add_glyphs(font: TTFont, glyphs: dict[str, Glyph]) -> None:
    for tag in STALE_TABLES & set(font.keys()):
        del font[tag]
    for tag in ("cmap", "glyf", "hmtx", "vmtx", "post", "sbix"):
        font.get(tag)  # read while the number of glyphs is still the old one
    if len(font.getGlyphOrder()) + len(glyphs) > MAX_GLYPHS:
        raise InputError(f"a font holds at most {MAX_GLYPHS:,} glyphs, and this one is full", "too_large")
    for letter, glyph in glyphs.items():
        name, shape = _slot(font, letter), shape_of(glyph.outline)
        font["glyf"][name] = shape
        font.setGlyphOrder(font["glyf"].glyphOrder)
        font["hmtx"][name] = (round(glyph.advance), shape.xMin)
        if "vmtx" in font:
            font["vmtx"][name] = (font["head"].unitsPerEm, font["hhea"].ascent - shape.yMax)
        for table in font["cmap"].tables:
            if table.isUnicode() and table.format in (4, 6, 12):
                table.cmap[ord(letter)] = name
        _make_room(font, shape, round(glyph.advance))


def rename(font: TTFont, family: str | None, stem: str) -> str:
    """Both fonts can then be installed at once. Credits and the licence stay."""
    names = font["name"]
    old, style = names.getBestFamilyName() or stem, names.getBestSubFamilyName() or "Regular"
    family = family or f"{old} Completed"
    # Old programs know four styles of a family. Any other style is part of the family name that they see.
    linked = names.getDebugName(STYLE) or "Regular"
    extra = " ".join(word for word in style.split() if word not in linked.split() and word != "Regular")
    plain = [re.sub(r"[^A-Za-z0-9]", "", part) for part in (family, style)]
    if not family.isascii() or len("".join(plain)) > 62:  # too little would be left to tell two fonts apart
        plain[0] = f"{plain[0][:30]}{zlib.crc32(family.encode()):08X}"
    postscript = "-".join(plain)[:63]
    new = {FAMILY: f"{family} {extra}".strip(), STYLE: linked, FULL: f"{family} {style}", TYPOGRAPHIC_FAMILY: family}
    new |= {POSTSCRIPT: postscript, UNIQUE: MARK + postscript}
    for number in (*new, *OTHER_NAMES):
        names.removeNames(nameID=number)
    for number, text in new.items():
        names.setName(text, number, 3, 1, 0x409)
    return new[FULL]


def is_completed(path: Path) -> bool:
    """Whether typelens wrote this font."""
    try:
        with TTFont(path, fontNumber=0, lazy=True) as font:
            return font["name"].getDebugName(UNIQUE).startswith(MARK)
    except Exception:  # whatever it is, it is not ours
        return False


def _slot(font: TTFont, letter: str) -> str:
    """The letter's own empty glyph, which accents and kerning may refer to, or else a new one."""
    mapped, order = font.getBestCmap(), font.getGlyphOrder()
    name = mapped.get(ord(letter))
    if name in order[1:] and list(mapped.values()).count(name) == 1 and not font["glyf"][name].numberOfContours:
        return name
    return next(name for name in (letter, *(f"{letter}.{n}" for n in range(1, len(order) + 1))) if name not in order)


def shape_of(outline: Outline) -> _g_l_y_f.Glyph:
    pen = TTGlyphPointPen(None)
    for contour in outline:
        points = np.rint(contour).astype(int)
        points = points[(points != np.roll(points, 1, 0)).any(1)]
        if len(points) > 2:
            pen.beginPath()
            for (x, y, on), after_on in zip(points.tolist(), np.roll(points[:, 2], 1), strict=True):
                pen.addPoint((x, y), ("line" if after_on else "qcurve") if on else None)
            pen.endPath()
    shape = pen.glyph()
    shape.recalcBounds(None)
    return shape


def _make_room(font: TTFont, shape: _g_l_y_f.Glyph, advance: int) -> None:
    """Only the extremes that the new glyph can move. Recalculating them all would rewrite every glyph."""
    lows = {"head": {"xMin": shape.xMin, "yMin": shape.yMin}}
    lows["hhea"] = {"minLeftSideBearing": shape.xMin, "minRightSideBearing": advance - shape.xMax}
    highs = {
        "head": {"xMax": shape.xMax, "yMax": shape.yMax},
        "hhea": {"advanceWidthMax": advance, "xMaxExtent": shape.xMax},
        "maxp": {"maxPoints": len(shape.coordinates), "maxContours": shape.numberOfContours},
        "OS/2": {"usWinAscent": shape.yMax, "usWinDescent": -shape.yMin},
    }
    for extreme, tables in ((min, lows), (max, highs)):
        for tag in tables.keys() & set(font.keys()):
            for field, value in tables[tag].items():
                setattr(font[tag], field, extreme(getattr(font[tag], field, value), value))
