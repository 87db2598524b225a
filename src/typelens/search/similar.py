"""The faces of a folder that look most like a font, or like the text in a picture."""

from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd
from joblib import cpu_count

from typelens.encoder.model import encoder_at, styles
from typelens.encoder.reading import read_ink
from typelens.encoder.references import face_styles, font_scores, picture_scores
from typelens.encoder.tiles import fits_one_tile
from typelens.errors import InputError
from typelens.fonts.labels import family_key, label_folder
from typelens.layout import SHIPPED_ENCODER
from typelens.search.index import unpack_styles, updated_index
from typelens.search.queries import is_font, query_face

PathName = str | PathLike[str]
COLUMNS = ["query", "rank", "file", "family", "score", "style", "face", "close"]


class FontIndex:
    """A folder of fonts, ready to be searched. Opening it indexes the files that are new or changed."""

    def __init__(self, folder: PathName, encoder: PathName = SHIPPED_ENCODER) -> None:
        self.folder, self._encoder = Path(folder), encoder_at(Path(encoder))
        rows = updated_index(self.folder, Path(encoder), cpu_count())
        rows = label_folder(rows.assign(named_family=rows["family"]), self.folder)
        usable = rows["status"] == "ok"
        self.refused = rows.loc[~usable, ["file", "face", "status", "reason"]].reset_index(drop=True)
        if not usable.any():
            raise InputError(f"{self.folder} holds no usable font: `typelens fonts` gives the reasons")
        self._styles = unpack_styles(rows.loc[usable, "styles"])
        self.faces = rows[usable].drop(columns=["styles", "stamp"]).reset_index(drop=True)

    def similar(self, query: PathName, top: int = 10, hide_family: bool = False) -> pd.DataFrame:
        """The best `top` faces: query, rank, file, family, score, style, face, close.

        `hide_family` leaves out a font's own family, or that of a picture's best match if it is close.
        """
        if top < 1:
            raise InputError(f"top must be 1 or more, not {top}")
        path, thresholds = Path(query), self._encoder.notes["close"]
        if is_font(path):
            face = query_face(path)
            own = face_styles(self._encoder, path, face["font_index"], face["axes"], face["lowercase"])
            scores, threshold = font_scores(self._styles, own), thresholds["word"]
            hidden = self._family_of(face["family"], face["design"]) if hide_family else set()
        else:
            ink = read_ink(path)
            scores = self.likeness(ink)
            threshold = thresholds["letter" if fits_one_tile(ink) else "word"]
            hidden = {self.faces.at[scores.argmax(), "family"]} if hide_family and scores.max() >= threshold else set()
        order = np.argsort(-scores, kind="stable")
        best = (order[~self.faces["family"].isin(hidden).to_numpy()[order]] if hidden else order)[:top]
        score = scores[best].clip(-1, 1)
        found = self.faces.iloc[best].reset_index(drop=True)
        found = found.assign(query=str(query), rank=found.index + 1, score=score, close=score >= threshold)
        return found[COLUMNS]

    def likeness(self, ink: np.ndarray) -> np.ndarray:
        """Of each face to white text on black."""
        return picture_scores(self._styles, styles(self._encoder.embed([[ink]])[0]))

    def _family_of(self, family: str, design: str) -> set[str]:
        """By name, as the font or a label sheet gives it, or by holding the very same capitals."""
        own, key = self.faces["design"] == design, family_key(family)
        for column in ("family", "named_family"):
            own |= self.faces[column].isin([name for name in self.faces[column].unique() if family_key(name) == key])
        return set(self.faces.loc[own, "family"])
