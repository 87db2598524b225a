"""Finding the user's files."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from typelens.errors import InputError

FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")
VIDEO_SUFFIXES = (".mp4", ".m4v", ".mkv", ".webm", ".mov", ".ts", ".avi")
LYRICS_SUFFIXES = (".txt", ".lrc", ".elrc", ".srt", ".vtt", ".ass")  # in order of preference
OVERLAY_SUFFIX = ".overlay.mp4"
ANNOTATION = re.compile(r"frame_\d+\.xml", re.IGNORECASE)
LABEL_SHEET, TAG_SHEET = "labels.csv", "tags.csv"


def list_files(folder: Path, suffixes: tuple[str, ...]) -> list[str]:
    """Sorted names, relative to the folder. Hidden files, such as the `._` twins that macOS leaves, are skipped."""

    def refuse(error: OSError) -> None:
        raise InputError(f"cannot open the folder {error.filename}: {error.strerror}") from error

    names, visited = [], set()
    for parent, subfolders, files in os.walk(folder, onerror=refuse, followlinks=True):
        real = Path(parent).resolve()
        if real in visited:
            subfolders.clear()
            continue
        visited.add(real)
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        relative = Path(parent).relative_to(folder)
        names += [(relative / f).as_posix() for f in files if f.lower().endswith(suffixes) and not f.startswith(".")]
    if not names:
        raise InputError(f"the folder {folder.absolute()} holds no {', '.join(suffixes)} file")
    for name in names:
        if name != (shown := name.encode(errors="replace").decode()):
            raise InputError(f"the name of {folder}/{shown} is not valid UTF-8: rename the file")
    return sorted(names)


def existing_in(folder: Path | None, name: str) -> Path | None:
    return folder / name if folder and (folder / name).is_file() else None


def metadata_files(folder: Path, fonts: Iterable[str]) -> dict[str, Path]:
    """The METADATA.pb of each font that has one, as in google/fonts: beside it, or above its `static` folder."""
    parents = {font: ("/" + font.rpartition("/")[0]).removesuffix("/static")[1:] for font in fonts}
    found = {parent: existing_in(folder / parent, "METADATA.pb") for parent in set(parents.values())}
    return {font: path for font, parent in parents.items() if (path := found[parent])}


def tag_sheet(folder: Path | None) -> Path | None:
    """Our own, or that of google/fonts, of which the folder may be the whole checkout or one licence's part."""
    checkout = folder.resolve().parent if folder and folder.name in ("ofl", "apache", "ufl") else folder
    return existing_in(folder, TAG_SHEET) or existing_in(checkout, "tags/all/families.csv")


def lyrics_beside(video: Path) -> Path | None:
    candidates = (video.with_suffix(case(suffix)) for suffix in LYRICS_SUFFIXES for case in (str.lower, str.upper))
    return next((path for path in candidates if path.is_file()), None)


def corrections_beside(video: Path) -> Path | None:
    return existing_in(video.parent, f"{video.stem}.corrections.csv")


def truth_files(video: Path, folder: Path | None) -> list[Path]:
    """NAME.truth.csv, or else NAME/frame_NNNNN.xml; in the folder, or without one beside the video."""
    folder = folder or video.parent
    if sheet := existing_in(folder, f"{video.stem}.truth.csv"):
        return [sheet]
    return sorted(path for path in (folder / video.stem).glob("*") if ANNOTATION.fullmatch(path.name))
