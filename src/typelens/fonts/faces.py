"""The faces that a font file holds, by fontTools: one, one a collection member, or one a named instance."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from fontTools.ttLib import TTCollection, TTFont

from typelens.errors import InputError

MAX_FACES = 1000  # in one file

# It logs every quirk, without naming the file and thousands of times for a damaged one. What matters, it raises.
logging.getLogger("fontTools").setLevel(logging.CRITICAL)


@dataclass(frozen=True)
class Face:
    family: str
    style: str
    font_index: int
    axes: str  # JSON coordinates of a named instance, in the font's axis order; "" in a static font
    characters: frozenset[str]  # the ASCII characters that it maps


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # a damaged table fails with whatever its parser trips on
        raise InputError(f"not a readable font ({getattr(error, 'strerror', None) or error})", "unreadable") from error


def read_faces(path: Path) -> list[Face]:
    with refusing_damage(), path.open("rb") as file:
        is_collection = file.read(4) == b"ttcf"
        file.seek(0)
        fonts = TTCollection(file, lazy=True).fonts if is_collection else [TTFont(file, lazy=True)]
        faces = [face for index, font in enumerate(fonts) for face in _faces(font, index, path.stem)]
    if len(faces) > MAX_FACES:
        raise InputError(f"its {len(faces):,} faces are over the limit of {MAX_FACES:,}", "too_large")
    return faces


def _faces(font: TTFont, index: int, stem: str) -> list[Face]:
    names = font["name"] if "name" in font else None  # noqa: SIM401 (TTFont.get would hide a damaged table)
    family = (names and names.getBestFamilyName()) or stem
    # Naming glyphs by number spares parsing the post or CFF table, which costs more than all the rest.
    font.setGlyphOrder([".notdef", *map(str, range(1, font["maxp"].numGlyphs))])
    cmap = (font.getBestCmap() if "cmap" in font else None) or {}
    characters = frozenset(chr(code) for code in range(128) if cmap.get(code, ".notdef") != ".notdef")
    if "fvar" not in font or not font["fvar"].instances:
        return [Face(family, (names and names.getBestSubFamilyName()) or "Regular", index, "", characters)]
    faces: dict[str, Face] = {}
    for instance in font["fvar"].instances:
        axes = json.dumps([instance.coordinates[axis.axisTag] for axis in font["fvar"].axes])
        style = (names and names.getDebugName(instance.subfamilyNameID)) or axes
        faces.setdefault(axes, Face(family, style, index, axes, characters))
    return list(faces.values())
