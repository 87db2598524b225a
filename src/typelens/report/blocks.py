"""The parts that a report is made of. They hold plain text; only the template writes markup."""

import base64
import io
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.figure import Figure as Plot
from PIL import Image

from typelens.report.video_pages import VideoPage

Artifacts = dict[str, list[Path]]  # by the names in rules/results.smk
MAX_ROWS = 500  # of a table in the page

matplotlib.rcParams.update(
    {
        "font.size": 9,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "figure.constrained_layout.use": True,
        "svg.hashsalt": "typelens",  # the same element ids in every run
        "svg.fonttype": "path",
        "text.parse_math": False,
    }
)


@dataclass(frozen=True)
class Picture:
    uri: str
    alt: str
    captioned: bool = False  # whether `alt` is also shown


@dataclass(frozen=True)
class Link:
    text: str
    address: str
    pictures: tuple[Picture, ...] = ()


Cell = str | Picture | tuple[Link, ...]


@dataclass(frozen=True)
class Claim:
    label: str
    sentence: str
    links: tuple[Link, ...]


@dataclass(frozen=True)
class Heatmap:
    """A pixel a cell, with labels set in the page: a few kilobytes, where a plot takes forty."""

    title: str
    picture: Picture
    rows: list[str]
    ticks: list[str]


@dataclass(frozen=True)
class Heatmaps:
    caption: str
    maps: list[Heatmap]


@dataclass(frozen=True)
class Spot:
    """A part of a figure that is a link."""

    box: tuple[float, float, float, float]  # left, top, width and height, in per cent
    link: Link


@dataclass(frozen=True)
class Figure:
    caption: str
    picture: Picture
    spots: tuple[Spot, ...] = ()


@dataclass(frozen=True)
class Grid:
    caption: str
    header: list[str]
    rows: list[list[Cell]]
    values: list[Any] | None = None  # the rows before rounding, for the table's file
    folded: bool = False


@dataclass(frozen=True)
class Place:
    name: str
    file: str
    mark: Picture
    sample: Picture
    nearest: dict[int, str]  # by their numbers on the map


@dataclass(frozen=True)
class Map:
    caption: str
    columns: int
    places: list[Place]


Block = str | Figure | Grid | Map | Claim | Heatmaps


@dataclass(frozen=True)
class Section:
    title: str
    blocks: list[Block]


@dataclass
class Branch:
    """What one branch of the workflow adds to the report."""

    title: str
    summary: list[str] = field(default_factory=list)
    left_out: list[Block] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    files_only: list[Section] = field(default_factory=list)
    metrics: dict[str, object] = field(default_factory=dict)
    popups: dict[str, Link] = field(default_factory=dict)  # by their names in the page
    pages: list[VideoPage] = field(default_factory=list)


def embedded(data: bytes, kind: str, alt: str) -> Picture:
    return Picture(f"data:image/{kind};base64,{base64.b64encode(data).decode()}", alt)


def raster(pixels: np.ndarray, alt: str) -> Picture:
    Image.fromarray(pixels).save(data := io.BytesIO(), "png")
    return embedded(data.getvalue(), "png", alt)


def figure(plot: Plot, caption: str) -> Figure:
    plot.savefig(data := io.BytesIO(), format="svg", metadata={"Date": None, "Creator": None})
    return Figure(caption, embedded(data.getvalue(), "svg+xml", caption.partition(". ")[0]))


def grid(rows: pd.DataFrame, caption: str) -> Grid:
    values = list(rows.itertuples(index=False, name=None))
    return Grid(caption, list(map(str, rows.columns)), [list(map(_cell, row)) for row in values], values)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def _cell(value: object) -> Cell:
    if isinstance(value, Picture | tuple):
        return value
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3f}"
    return f"{value:,}" if isinstance(value, int) else str(value)
