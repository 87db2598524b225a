"""What the font commands do, for Python programs. Bad input raises `InputError`."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from PIL import Image

from typelens.encoder.model import encoder_at
from typelens.errors import InputError
from typelens.fonts.folder import catalog_folder
from typelens.layout import SHIPPED_COMPLETER, SHIPPED_ENCODER
from typelens.search.explain import explain_style
from typelens.search.same import same_font, same_fonts
from typelens.search.sheet import specimen_sheet
from typelens.search.similar import FontIndex, PathName

if TYPE_CHECKING:
    from typelens.complete.pipeline import Completed

__all__ = ["FontIndex", "InputError", "complete", "explain", "fonts", "same", "same_pairs", "similar", "specimen_sheet"]


def fonts(folder: PathName) -> pd.DataFrame:
    """The catalogue: a row for each face or refused file."""
    return catalog_folder(Path(folder))


def same(a: PathName, b: PathName, encoder: PathName = SHIPPED_ENCODER) -> float:
    """The probability that two pictures of letters or words show one font."""
    return same_font(encoder_at(Path(encoder)), Path(a), Path(b))


def same_pairs(pairs: Iterable[tuple[PathName, PathName]], encoder: PathName = SHIPPED_ENCODER) -> pd.DataFrame:
    """A row a pair: a, b, p_same, status. With a bad picture, `p_same` is NaN and `status` is its problem code."""
    rows = pd.DataFrame([(str(a), str(b)) for a, b in pairs], columns=["a", "b"], dtype="str")
    if rows.empty:
        return rows.assign(p_same=np.nan, status="")
    places, names = pd.factorize(rows.to_numpy().ravel())
    places = places.reshape(-1, 2)
    p_same, statuses = same_fonts(encoder_at(Path(encoder)), list(map(Path, names)), places)
    a, b = np.array(statuses)[places].T
    return rows.assign(p_same=p_same, status=np.where(a == "ok", b, a))


def similar(
    query: PathName, folder: PathName, top: int = 10, hide_family: bool = False, encoder: PathName = SHIPPED_ENCODER
) -> pd.DataFrame:
    """One search, as `FontIndex.similar` does it. For many, keep a `FontIndex`."""
    return FontIndex(folder, encoder).similar(query, top, hide_family)


def explain(font_or_picture: PathName, encoder: PathName = SHIPPED_ENCODER) -> Image.Image:
    """Local style awareness as a heat map: red where the encoder attends most."""
    return explain_style(encoder_at(Path(encoder)), Path(font_or_picture))


def complete(
    font_or_folder: PathName, family: str | None = None, completer: PathName = SHIPPED_COMPLETER
) -> "Completed":
    """The font with its missing capitals generated. `data` is the TrueType file; nothing is written."""
    # Its tracing libraries would slow the start of every other command.
    from typelens.complete.model import completer_at
    from typelens.complete.pipeline import complete_font

    return complete_font(completer_at(Path(completer)), Path(font_or_folder), family)
