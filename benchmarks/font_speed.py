"""Times cataloguing and rasterising against a plain Pillow loop, and FreeType alone. Usage: font_speed.py FONTS.

The loop finds each face's names, checks that it has all capitals and fits them into 64 px, as Pillow's manual would
have it. FreeType alone opens each face and draws its capitals once, and keeps nothing.
"""

import json
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from fontTools.ttLib import TTFont
from joblib import cpu_count
from PIL import Image, ImageDraw, ImageFont
from timing import timed

from typelens import api
from typelens.config.schema import Glyphs
from typelens.folders import FONT_SUFFIXES, list_files
from typelens.fonts.catalog import catalog_and_glyphs
from typelens.fonts.raster import open_font
from typelens.fonts.tables import LETTERS

SIZE, ROOM, EM = 64, 62, 128  # pixels, as under the default settings


def plain_loop(folder: Path) -> None:
    faces = []
    for name in list_files(folder, FONT_SUFFIXES):
        tables = TTFont(folder / name, lazy=True)
        if not set(map(ord, LETTERS)) <= set(tables.getBestCmap() or ()):
            continue
        for instance in tables["fvar"].instances if "fvar" in tables else [None]:
            font = ImageFont.truetype(folder / name, EM)
            if instance:
                font.set_variation_by_axes(list(instance.coordinates.values()))
            faces.append((font.getname(), np.stack([_fitted(font, letter) for letter in LETTERS])))


def _fitted(font: ImageFont.FreeTypeFont, letter: str) -> np.ndarray:
    left, top, right, bottom = map(int, font.getbbox(letter))
    canvas, square = Image.new("L", (right - left, bottom - top)), Image.new("L", (SIZE, SIZE))
    ImageDraw.Draw(canvas).text((-left, -top), letter, 255, font)
    if box := canvas.getbbox():
        drawn = canvas.crop(box)
        width, height = (max(1, round(side * ROOM / max(drawn.size))) for side in drawn.size)
        drawn = drawn.resize((width, height), Image.Resampling.HAMMING)
        square.paste(drawn, ((SIZE - width) // 2, (SIZE - height) // 2))
    return np.asarray(square)


def in_one_call(folder: Path) -> None:
    catalog_and_glyphs(folder, list_files(folder, FONT_SUFFIXES), Glyphs(), cpu_count())


def through_the_workflow(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as project:
        Path(project, "config").mkdir()
        Path(project, "config/config.yaml").write_text(json.dumps({"fonts": {"path": str(folder)}}), encoding="utf-8")
        timed([sys.executable, "-m", "typelens", "run", "-d", project, "fonts", "--until", "catalog"])


def main(folder: Path) -> None:
    usable = api.fonts(folder).query("status == 'ok'")

    def freetype_alone(folder: Path) -> None:
        for face in usable.itertuples():
            font = open_font(folder / face.file, EM, face.font_index, face.axes)
            for letter in LETTERS:
                font.getmask(letter)

    ways: dict[str, Callable[[Path], object]] = {
        "A plain Pillow loop": plain_loop,
        "FreeType alone, on one core": freetype_alone,
        "The catalogue alone": api.fonts,
        "The function that the rule calls": in_one_call,
        "The workflow": through_the_workflow,
    }
    for name, way in ways.items():
        started = time.perf_counter()
        way(folder)
        print(f"{name}: {time.perf_counter() - started:.1f} s", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
