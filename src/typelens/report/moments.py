"""Links to the video and second where something can be seen."""

import io
from pathlib import Path, PurePath
from urllib.parse import quote

import pandas as pd
from PIL import Image

from typelens.clock import minutes_and_seconds
from typelens.report.blocks import Link, Picture, embedded
from typelens.trends.tables import EXAMPLES

WORD_SIZE = (130, 32)  # pixels that a word's picture must fit in


class Moments:
    def __init__(self, examples: Path, videos: pd.DataFrame, windows: pd.DataFrame, folder: PurePath) -> None:
        """`folder` holds the videos, as seen from the page."""
        self._folder = folder
        self._files = videos.set_index("video")["file"]
        self._examples = EXAMPLES.read(examples).set_index("window")
        self.windows = windows.set_index("window")

    def link(self, window: int, pictures: tuple[str, ...] = ()) -> Link:
        """With these of the window's pictures, `frames` and `word`, if it was cut out as an example."""
        example = self._examples.loc[window] if window in self._examples.index else pd.Series()
        file, second = (
            self._files[self.windows.at[window, "video"]],
            example.get("time", self.windows.at[window, "start"]),
        )
        text, shown = f"{file} at {minutes_and_seconds(second)}", []
        if "word" in pictures and example.get("word"):
            shown.append(word_picture(example["word"], f"A word of {text}"))
        if "frames" in pictures and example.get("frames"):
            shown.append(embedded(example["frames"], "jpeg", f"Four frames of {text}"))
        return Link(text, f"{self.address(file)}#t={second:.1f}", tuple(shown))

    def address(self, file: str) -> str:
        return quote((self._folder / file).as_posix())

    @property
    def pictured(self) -> pd.Index:
        return self._examples.index


def word_picture(crop: bytes, alt: str) -> Picture:
    picture = Image.open(io.BytesIO(crop))
    picture.thumbnail(WORD_SIZE)
    picture.save(data := io.BytesIO(), "jpeg", quality=90)
    return embedded(data.getvalue(), "jpeg", alt)
