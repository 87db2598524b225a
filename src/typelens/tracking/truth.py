"""True word boxes: our CSV, or a folder of roLabelImg's XML files as the thesis's annotations are published."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd

from typelens.boxes import CORNERS, as_points
from typelens.errors import InputError
from typelens.textfiles import read_sheet

COLUMNS = ["frame", "word_index", "word", *CORNERS, "ignore"]
UNKNOWN = -1  # word_index where only the word's text, or nothing, is known
FRAME_NUMBER = re.compile(r"\d+$")


def read_truth(
    files: Sequence[Path], size: tuple[int, int], first_frame: int
) -> tuple[pd.DataFrame, np.ndarray | None]:
    """The boxes in display pixels, and the frames that were annotated: None for all of them."""
    if files[0].suffix.lower() == ".csv":
        return _from_sheet(files[0]), None
    frames = [int(FRAME_NUMBER.findall(path.stem)[0]) - first_frame for path in files]
    rows = [(frame, UNKNOWN, *word) for frame, path in zip(frames, files, strict=True) for word in _words(path, size)]
    truth = pd.DataFrame(rows, columns=COLUMNS)
    # One name for every box is a class, such as "text", and says nothing of the word.
    return truth.assign(word="") if truth["word"].nunique() == 1 and len(truth) > 1 else truth, np.array(frames)


def _from_sheet(path: Path) -> pd.DataFrame:
    needed = {"frame", "word_index", *CORNERS}
    rows = pd.DataFrame(
        read_sheet(path, needed.issubset, "`frame`, `word_index` and `x1,y1` to `x4,y4`"), columns=COLUMNS
    )
    try:
        numbers = rows[sorted(needed)].astype(str).replace(",", ".", regex=True).astype(float)
        numbers = numbers.astype({"frame": int, "word_index": int})
    except ValueError as error:
        raise InputError(f"{path.name} has a cell that should be a number: {error}", "bad_truth") from error
    return numbers.assign(word="", ignore=rows["ignore"].astype(str).str.casefold().isin(["1", "true"]))[COLUMNS]


def _words(path: Path, size: tuple[int, int]) -> Iterator[tuple[object, ...]]:
    try:
        root = ElementTree.parse(path).getroot()
        # Frames are often annotated at another size than the video that is tracked. 0 means unknown.
        drawn = [
            float(root.findtext(f"size/{side}") or 0) or own
            for side, own in zip(("width", "height"), size, strict=True)
        ]
        for word in root.iter("object"):
            box = _box(word) * np.divide(size, drawn)
            yield word.findtext("name", "").strip(), *box.ravel(), word.findtext("difficult", "").strip() == "1"
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise InputError(f"{path.name} is not a roLabelImg annotation ({error})", "bad_truth") from error


def _box(word: ElementTree.Element) -> np.ndarray:
    def numbers(kind: str, names: str) -> list[float]:
        return [float(word.findtext(f"{kind}/{name}", f"no {kind}/{name}")) for name in names.split()]

    if word.find("robndbox") is None:
        left, top, right, bottom = numbers("bndbox", "xmin ymin xmax ymax")
        return np.array([[left, top], [right, top], [right, bottom], [left, bottom]])
    x, y, width, height, angle = numbers("robndbox", "cx cy w h angle")  # clockwise on screen
    corners = np.array([-width - 1j * height, width - 1j * height, width + 1j * height, -width + 1j * height]) / 2
    return as_points(corners * np.exp(1j * angle)) + np.array([x, y])
