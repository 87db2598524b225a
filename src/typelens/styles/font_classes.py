"""Maps categories and style tags onto the thesis's six font classes."""

from collections.abc import Sequence

import pandas as pd
import pyarrow as pa

from typelens.artifacts import Table
from typelens.config.schema import ClassRule
from typelens.errors import InputError
from typelens.fonts.labels import Tags, family_key
from typelens.fonts.split import position
from typelens.fonts.tables import CATALOG, SPLITS

# Google's categories that have a class of their own.
CATEGORY_CLASSES = {"serif": "serif", "sans-serif": "sans_serif", "handwriting": "script"}
MIN_HELD_OUT = 4  # superfamilies of a class, or a third of them
CLASSED_FACES = Table(
    "classed_faces",
    1,
    {
        **CATALOG.columns,
        "split": pa.string(),
        "font_class": pa.string(),
        "held_out": pa.bool_(),
    },
)


def classify_faces(faces: pd.DataFrame, tags: dict[str, Tags], rules: Sequence[ClassRule]) -> pd.DataFrame:
    """The split's faces that have a class, with it as `font_class`, and `held_out` if they are kept from training."""
    classes = [_class_of(f.family, f.category, tags.get(family_key(f.family), {}), rules) for f in faces.itertuples()]
    faces = faces.assign(font_class=classes).dropna(subset="font_class")
    faces = faces[faces["split"].isin(SPLITS)]
    faces = faces.assign(held_out=faces["superfamily"].isin(_held_out(faces)))
    if faces.loc[~faces["held_out"], "font_class"].nunique() < 2:
        raise InputError("the style estimator needs training fonts of at least two classes: set fonts.labels")
    return faces


def _class_of(family: str, category: str, tags: Tags, rules: Sequence[ClassRule]) -> str | None:
    for rule in rules:
        tagged = rule.tag is None or any(tag.startswith(rule.tag) and tags[tag] >= rule.weight for tag in tags)
        named = not rule.families or family_key(family) in map(family_key, rule.families)
        if tagged and named and rule.category in (None, category):
            return rule.style
    return None


def _held_out(faces: pd.DataFrame) -> set[str]:
    """The validation and test superfamilies. A class with too few to measure its recall on borrows training ones."""
    held = set(faces.loc[faces["split"] != "train", "superfamily"])
    for _, members in faces.groupby("font_class"):
        names = sorted(set(members["superfamily"]), key=lambda name: (name not in held, position(name, 0)))
        held.update(names[: min(MIN_HELD_OUT, len(names) // 3)])
    return held
