"""The demo's inputs: the fonts that the `demo` extra installs, and the plans of its videos."""

import re
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from typelens.config.load import read_yaml
from typelens.errors import InputError
from typelens.folders import FONT_SUFFIXES
from typelens.layout import DEMO

VIDEO_FOLDER = Path("results/demo")


@cache
def video_plans() -> dict[str, dict[str, Any]]:
    return read_yaml(DEMO / "videos.yaml")


def font_folder() -> Path:
    return Path(str(_font_packages()[0].locate_file("")))


def font_files() -> list[str]:
    files = (file for package in _font_packages() for file in package.files or ())
    return sorted(file.as_posix() for file in files if file.suffix in FONT_SUFFIXES)


@cache
def _font_packages() -> list[metadata.Distribution]:
    names = re.findall(r"fontpkg-[\w-]+", " ".join(metadata.requires("typelens") or ()))
    try:
        return [metadata.distribution(name) for name in names]
    except metadata.PackageNotFoundError as error:
        raise InputError(
            f"the demo needs {error.name}: install typelens with its `demo` extra, or set fonts.path or videos.path"
        ) from error
