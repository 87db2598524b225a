"""The labelled catalogue of a folder, outside any project."""

from pathlib import Path

import pandas as pd
from joblib import cpu_count

from typelens.folders import FONT_SUFFIXES, list_files
from typelens.fonts.catalog import catalog_faces
from typelens.fonts.labels import label_folder


def catalog_folder(folder: Path) -> pd.DataFrame:
    return label_folder(catalog_faces(folder, list_files(folder, FONT_SUFFIXES), cpu_count()), folder)
