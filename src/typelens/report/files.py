"""Each figure and table of the report as a file of its own."""

import base64
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from PIL import Image

from typelens.atomic import write_text
from typelens.export import export, printable
from typelens.report.blocks import Block, Cell, Claim, Figure, Grid, Heatmaps, Map, Picture, Section
from typelens.report.rendering import render

LETTER_WIDTH, LINE_HEIGHT, GAP = 7, 16, 8  # pixels, for 12 px text
MAX_LETTERS = 60  # of a text beside pictures; the table has all of it
Piece = str | Picture


@dataclass(frozen=True)
class _Placed:
    piece: Piece
    x: int
    y: int
    width: int
    height: int


def write_files(folder: Path, sections: Iterable[Section]) -> None:
    """As SECTION/NUMBER.svg and .csv, with their captions in captions.csv."""
    captions = []
    for section in sections:
        shown = [block for block in section.blocks if not isinstance(block, str)]
        for number, block in enumerate(shown, 1):
            name = f"{re.sub('[^a-z]+', '-', section.title.lower())}/{number}"
            captions.append((name, block.sentence if isinstance(block, Claim) else block.caption))
            if (table := _table(block)) is not None:
                export(table, folder / f"{name}.csv")
            if drawing := _drawing(block):
                write_text(folder / f"{name}.svg", drawing)
    export(pd.DataFrame(captions, columns=["name", "caption"]), folder / "captions.csv")


def _table(block: Block) -> pd.DataFrame | None:
    match block:
        case Grid():
            rows = block.values or block.rows
            return pd.DataFrame([list(map(_plain, row)) for row in rows], columns=_unique(block.header))
        case Map():
            places = [(*divmod(n, block.columns), place.name, place.file) for n, place in enumerate(block.places)]
            return pd.DataFrame(places, columns=["row", "column", "name", "face"])
        case Claim():
            return pd.DataFrame({"finding": block.sentence, "example": [link.text for link in block.links]})
    return None


def _unique(header: list[str]) -> list[str]:
    return [name if name and header.count(name) == 1 else f"{name or 'column'} {n}" for n, name in enumerate(header, 1)]


def _plain(cell: object) -> object:
    if isinstance(cell, Picture):
        return cell.alt
    return "; ".join(link.text for link in cell) if isinstance(cell, tuple) else cell


def _drawing(block: Block) -> str | None:
    match block:
        case Figure():
            return _data(block.picture).decode()
        case Grid():
            rows = [[piece for cell in row for piece in _pieces(cell)] for row in block.rows]
            if all(len(row) == len(block.header) for row in rows):
                rows.insert(0, list(block.header))
        case Map():
            marks: list[Piece] = [place.mark for place in block.places]
            rows = [marks[start : start + block.columns] for start in range(0, len(marks), block.columns)]
        case Claim():
            rows = [[link.text, *link.pictures] for link in block.links]
        case Heatmaps():
            return render("heatmaps.svg.j2", maps=block.maps)
        case _:
            return None
    return _sheet(rows) if any(isinstance(piece, Picture) for row in rows for piece in row) else None


def _pieces(cell: Cell) -> list[Piece]:
    if isinstance(cell, tuple):
        return [piece for link in cell for piece in link.pictures or (link.text,)]
    return [cell, cell.alt] if isinstance(cell, Picture) and cell.captioned else [cell]


def _sheet(rows: list[list[Piece]]) -> str:
    """Pictures and texts, in rows and columns."""
    rows = [[printable(piece)[:MAX_LETTERS] if isinstance(piece, str) else piece for piece in row] for row in rows]
    sizes = [[_size(piece) for piece in row] for row in rows]
    lefts, placed, top = [GAP], [], GAP
    for column in range(max(map(len, rows))):
        lefts.append(lefts[-1] + GAP + max(row[column][0] for row in sizes if column < len(row)))
    for row, own in zip(rows, sizes, strict=True):
        tallest = max(height for _, height in own)
        for piece, left, (width, height) in zip(row, lefts, own, strict=False):
            placed.append(_Placed(piece, left, top + (tallest - height) // 2, width, height))
        top += tallest + GAP
    return render("sheet.svg.j2", placed=placed, width=lefts[-1], height=top)


def _size(piece: Piece) -> tuple[int, int]:
    if isinstance(piece, str):
        return LETTER_WIDTH * len(piece), LINE_HEIGHT
    return Image.open(io.BytesIO(_data(piece))).size


def _data(picture: Picture) -> bytes:
    return base64.b64decode(picture.uri.partition(",")[2])
