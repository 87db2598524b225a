"""Any outline font as one static TrueType face, and a blank one."""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from typelens.errors import InputError

EM, CAP_HEIGHT = 2048, 1434  # of a blank font
CURVE_ERROR = 1 / 4000  # in ems, between a cubic curve and the quadratic ones that stand for it


def open_truetype(path: Path) -> TTFont:
    """TrueType outlines stay as they are, byte for byte. A variable font is held at its default."""
    font = TTFont(path, fontNumber=0, recalcBBoxes=False, recalcTimestamp=False)
    if not any(tag in font for tag in ("glyf", "CFF ", "CFF2")):
        raise InputError("it has no outlines, only bitmaps", "empty_glyphs")
    font.flavor = None
    if "glyf" not in font:
        _to_quadratic(font)
    if "fvar" in font:
        _hold_at_default(font)
    return font


def _hold_at_default(font: TTFont) -> None:
    """Outlines and metrics are stored at the default already. Layout tables may still point at deltas."""
    from fontTools.varLib import instancer  # slow to import

    default = instancer.NormalizedAxisLimits({axis.axisTag: (0, 0, 0) for axis in font["fvar"].axes})
    instancer.instantiateOTL(font, default)
    instancer.instantiateFeatureVariations(font, default)
    for tag in {"fvar", "gvar", "avar", "cvar", "HVAR", "VVAR", "MVAR", "STAT"} & set(font.keys()):
        del font[tag]


def _to_quadratic(font: TTFont) -> None:
    cubic, glyphs = font.getGlyphSet(), {}
    for name in font.getGlyphOrder():
        pen = TTGlyphPen(cubic)
        cubic[name].draw(Cu2QuPen(pen, CURVE_ERROR * font["head"].unitsPerEm, reverse_direction=True))
        glyphs[name] = pen.glyph()
    for tag in {"CFF ", "CFF2", "VORG"} & set(font.keys()):
        del font[tag]
    font.sfntVersion, font.recalcBBoxes = "\0\1\0\0", True
    builder = FontBuilder(font=font)
    builder.isTTF = True
    builder.setupGlyf(glyphs)
    builder.setupMaxp()
    for name, glyph in glyphs.items():  # TrueType moves an outline to its stated bearing
        font["hmtx"][name] = (font["hmtx"][name][0], glyph.xMin)


def blank_font(family: str) -> TTFont:
    """With only a space and the box for missing characters."""
    builder, box = FontBuilder(EM), TTGlyphPen(None)
    for corners in (((100, 0), (100, 1434), (900, 1434), (900, 0)), ((200, 100), (800, 100), (800, 1334), (200, 1334))):
        box.moveTo(corners[0])
        for corner in corners[1:]:
            box.lineTo(corner)
        box.closePath()
    builder.setupGlyphOrder([".notdef", "space"])
    builder.setupCharacterMap({ord(" "): "space"})
    builder.setupGlyf({".notdef": box.glyph(), "space": TTGlyphPen(None).glyph()})
    builder.setupHorizontalMetrics({".notdef": (1000, 100), "space": (EM // 4, 0)})
    ascent, descent = round(0.95 * EM), round(0.25 * EM)
    builder.setupHorizontalHeader(ascent=ascent, descent=-descent)
    builder.setupNameTable({"familyName": family, "styleName": "Regular", "version": "Version 1.000"}, mac=False)
    heights = {"sTypoAscender": ascent, "sTypoDescender": -descent, "usWinAscent": ascent, "usWinDescent": descent}
    builder.setupOS2(sCapHeight=CAP_HEIGHT, fsType=0, fsSelection=0x40, ulCodePageRange1=1, **heights)
    builder.setupPost()
    builder.updateHead(created=3_786_825_600, modified=3_786_825_600)  # 2024: the same pictures give the same file
    builder.font.recalcTimestamp = False
    return builder.font
