"""The completer as commands run it: an ONNX file, without torch."""

from pathlib import Path

import numpy as np

from typelens.complete.formats import HINT_SIZE
from typelens.complete.letters import BOX_SIZE, ByLetter
from typelens.fonts.tables import LETTERS
from typelens.runtime import open_with_notes, opened_once


class CompleterModel:
    def __init__(self, path: Path) -> None:
        self._session, self.notes = open_with_notes(path, "completer", "hint_cost")

    def draw(
        self, pictures: ByLetter, boxes: ByLetter, wanted: str, hints: np.ndarray | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """Ink from 0 to 1, and a box, for each wanted letter. Boxes are in cap heights."""
        hints = np.zeros((len(wanted), HINT_SIZE)) if hints is None else hints
        ink, placed, _ = self._run(pictures, np.array([boxes[letter] for letter in pictures]), wanted, hints)
        return ink, placed

    def guess_boxes(self, pictures: ByLetter) -> ByLetter:
        """Where letters of these shapes usually stand, in cap heights."""
        guessed = self._run(pictures, np.zeros((len(pictures), BOX_SIZE)), "A", np.zeros((1, HINT_SIZE)))[2]
        return dict(zip(pictures, guessed, strict=True))

    def _run(self, pictures: ByLetter, boxes: np.ndarray, wanted: str, hints: np.ndarray) -> list[np.ndarray]:
        feeds = {
            "pictures": np.array(list(pictures.values())),
            "shown": np.array([LETTERS.index(letter) for letter in pictures], np.int64),
            "boxes": np.float32(boxes),
            "wanted": np.array([LETTERS.index(letter) for letter in wanted], np.int64),
            "hints": np.float32(hints),
        }
        return self._session.run(None, feeds)


def completer_at(path: Path) -> CompleterModel:
    return opened_once(CompleterModel, path)
