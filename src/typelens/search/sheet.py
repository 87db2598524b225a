"""A specimen sheet of search results: each query, and a line set in each face that it found."""

from pathlib import Path

import pandas as pd
from PIL import Image, ImageDraw, ImageOps

from typelens.encoder.reading import read_ink
from typelens.errors import InputError
from typelens.fonts.raster import ink, label_font, open_font
from typelens.search.queries import is_font, query_face
from typelens.search.similar import FontIndex

SAMPLE = "Hamburgefonstiv RQGK 1234"
EM = 56  # pixels
WIDTH, ROW, MARGIN, LABEL = 1200, 112, 24, 26  # pixels
MAX_ROWS = 2000


def specimen_sheet(index: FontIndex, found: pd.DataFrame, text: str = SAMPLE) -> Image.Image:
    """`found` holds rows of `FontIndex.similar`."""
    if len(found) > MAX_ROWS:
        raise InputError(f"a specimen sheet takes at most {MAX_ROWS:,} results, and there are {len(found):,}")
    faces, lines = index.faces.set_index("face"), []
    for query, rows in found.groupby("query", sort=False):
        path = Path(str(query))
        drawn = _set(path, query_face(path), text) if is_font(path) else Image.fromarray(read_ink(path))
        lines.append((f"Query: {path.name}", drawn, True))
        for row in rows.itertuples():
            label = f"{row.rank}. {row.family} {row.style}    {row.score:.2f}{'' if row.close else ', not close'}"
            lines.append((f"{label}    {row.file}", _set(index.folder / row.file, faces.loc[row.face], text), False))
    sheet = Image.new("L", (WIDTH, ROW * len(lines)), 255)
    pen, labels = ImageDraw.Draw(sheet), label_font(16)
    for number, (label, drawn, is_query) in enumerate(lines):
        top = number * ROW
        if is_query:
            pen.rectangle((0, top, WIDTH, top + ROW - 4), 232)
        pen.text((MARGIN, top + 6), " ".join(label.split("\n")), 90, labels)
        if drawn:
            room = WIDTH - 2 * MARGIN, ROW - LABEL - 16
            fits = drawn.width <= room[0] and drawn.height <= room[1]
            sheet.paste(0, (MARGIN, top + LABEL + 6), drawn if fits else ImageOps.contain(drawn, room))
    return sheet


def _set(path: Path, face: dict | pd.Series, text: str) -> Image.Image | None:
    return ink(open_font(path, EM, face["font_index"], face["axes"]), text if face["lowercase"] else text.upper())
