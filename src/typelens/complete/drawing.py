"""Draws the wanted letters, and draws again those that come out hazy or broken.

A looping script leaves the network unsure where its strokes go, and a cut through that haze is a broken letter. Its
clearest letters still have the slant and proportions. Gone over with a pen, they are references that it can follow.
"""

import numpy as np

from typelens.complete.formats import HINT_SIZE
from typelens.complete.letters import ByLetter, fitted_picture
from typelens.complete.model import CompleterModel
from typelens.complete.strokes import haze_of, pen_width, piece_shares, restroked, without_crumbs

CLEAR = 0.18  # fault up to which a drawing is kept
BREAK = 0.2  # the fault of each piece that a letter has too many
CRUMB = 0.05  # share of a letter's ink below which a loose piece is dropped, unless the references have such pieces
ROUNDS = 3
CLEAREST = 8  # letters that become the next round's references
SURE_PEN = 8.0  # pixels: the network is surer of strokes this thick, so thinner ones are thinned afterwards
# Other ways to draw a letter, with the nearest to the usual one first.
HINTS = np.linspace(0.28, 0.77, 8)[:, None] * np.random.default_rng(0).standard_normal((8, HINT_SIZE))


class Drawing:
    def __init__(self, model: CompleterModel, pictures: ByLetter, boxes: ByLetter, wanted: str) -> None:
        self._model = model
        shares = [piece_shares(picture / 255) for picture in pictures.values()]
        self._crumb = min(CRUMB, *(own.min(initial=1) / 2 for own in shares))
        self._in_one_piece = np.median([len(own) for own in shares]) <= 1
        self.inks: ByLetter = {}
        self.boxes: ByLetter = {}
        self._faults: dict[str, float] = {}
        self._try(pictures, boxes, wanted)
        self.doubtful = "".join(letter for letter in wanted if haze_of(self.inks[letter]) > CLEAR)
        pen = float(np.median([pen_width(picture / 255) for picture in pictures.values()]))
        self._try_hints(pictures, boxes, "".join(sorted(set(wanted) - set(self.doubtful))))
        if self.doubtful:
            self._redraw(pen)

    def _redraw(self, pen: float) -> None:
        for _ in range(ROUNDS):
            clearest = sorted(self._faults, key=self._faults.__getitem__)[:CLEAREST]
            plainer = {letter: _plain(self.inks[letter], max(pen, SURE_PEN)) for letter in clearest}
            self._try(plainer, self.boxes, self._faulty(self.doubtful))
            if not self._faulty(self.doubtful):
                break
        self._try_hints(plainer, self.boxes, self.doubtful)
        if pen < SURE_PEN:
            for letter in self.doubtful:
                self.inks[letter] = without_crumbs(restroked(self.inks[letter], pen), self._crumb)

    def _try_hints(self, pictures: ByLetter, boxes: ByLetter, letters: str) -> None:
        for hint in HINTS:
            self._try(pictures, boxes, faulty := self._faulty(letters), np.tile(hint, (len(faulty), 1)))

    def _faulty(self, letters: str) -> str:
        return "".join(letter for letter in letters if self._faults[letter] > CLEAR)

    def _try(self, pictures: ByLetter, boxes: ByLetter, letters: str, hints: np.ndarray | None = None) -> None:
        """Keeps each drawing that is better than the last."""
        if not letters:
            return
        for letter, ink, box in zip(letters, *self._model.draw(pictures, boxes, letters, hints), strict=True):
            extra_pieces = abs((piece_shares(ink) > self._crumb / 4).sum() - 1) * self._in_one_piece
            if (fault := haze_of(ink) + BREAK * extra_pieces) < self._faults.get(letter, np.inf):
                self.inks[letter], self.boxes[letter] = without_crumbs(ink, self._crumb), box
                self._faults[letter] = fault


def _plain(ink: np.ndarray, pen: float) -> np.ndarray:
    return fitted_picture((255 * restroked(ink, pen)).astype(np.uint8))
