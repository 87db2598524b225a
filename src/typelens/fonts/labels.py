"""Categories and style tags from the user's sheets."""

import re
from pathlib import Path, PurePosixPath

import pandas as pd

from typelens.errors import InputError
from typelens.folders import LABEL_SHEET, existing_in, metadata_files
from typelens.fonts.google import family_labels, headless_tags
from typelens.textfiles import read_sheet, read_text

Tags = dict[str, float]  # tag → weight from 0 to 100


def family_key(family: str) -> str:
    return re.sub(r"\W", "", family.casefold())


def label_folder(faces: pd.DataFrame, folder: Path) -> pd.DataFrame:
    """With the labels that lie in the folder itself."""
    return label_faces(faces, existing_in(folder, LABEL_SHEET), metadata_files(folder, faces["file"]))


def label_faces(faces: pd.DataFrame, sheet: Path | None, metadata: dict[str, Path] | None = None) -> pd.DataFrame:
    """Add `category`, empty where unknown. A row that names a file also gives that file's family.

    `metadata` holds the METADATA.pb of each font file that has one. The sheet overrules it.
    """
    rows = read_sheet(sheet, _is_label_header, "`category`, and `file` or `family`") if sheet else []
    published = {row["file"].casefold(): row for row in family_labels(metadata or {})}
    by_file = {row["file"].replace("\\", "/").casefold(): row for row in rows if row.get("file")}
    by_family = {family_key(row["family"]): row for row in rows if row.get("family")}
    families, categories = [], []
    for file, family in zip(faces["file"].str.casefold(), faces["family"], strict=True):
        own = by_file.get(file) or by_file.get(PurePosixPath(file).name) or {}
        family = own.get("family") or published.get(file, {}).get("family") or family
        row = own or by_family.get(family_key(family)) or published.get(file, {})
        families.append(family)
        categories.append(re.sub(r"[\s_]+", "-", row.get("category", "").casefold()))
    return faces.assign(family=families, category=categories).sort_values(["file", "face"], ignore_index=True)


def read_tags(sheet: Path | None) -> dict[str, Tags]:
    """Each family's tags, by `family_key`."""
    tags: dict[str, Tags] = {}
    if sheet is None:
        return tags
    rows = headless_tags(read_text(sheet).splitlines())
    for row in rows or read_sheet(sheet, _is_tag_header, "`family`, `tag` and `weight`"):
        try:
            weight = float(row["weight"].replace(",", "."))
        except ValueError:
            raise InputError(f"{sheet}: the weight '{row['weight']}' of {row['family']} is not a number") from None
        own, tag = tags.setdefault(family_key(row["family"]), {}), row.get("tag") or row.get("group/tag", "")
        own[tag] = max(weight, own.get(tag, weight))  # a variable family may have a row for each axis position
    return tags


def _is_label_header(cells: set[str]) -> bool:
    return "category" in cells and bool(cells & {"file", "family"})


def _is_tag_header(cells: set[str]) -> bool:
    return cells >= {"family", "weight"} and bool(cells & {"tag", "group/tag"})
