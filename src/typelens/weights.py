"""Other people's trained weights: fetched once, checked by hash, and cached."""

import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from typelens.errors import InputError
from typelens.fingerprint import file_hash


@dataclass(frozen=True)
class Wheel:
    """A package that we want only for its data. It is never installed, and none of its code runs."""

    requirement: str
    filename: str
    sha256: str


MUSICNN = Wheel(
    "musicnn==0.1.0",
    "musicnn-0.1.0-py3-none-any.whl",
    "f38a4890c648c1ddbb141c5d96d2b0a8cfcd36746002d896989f7b88beb65cfa",
)


def cache_folder() -> Path:
    return Path(os.environ.get("TYPELENS_CACHE") or platformdirs.user_cache_dir("typelens"))


def fetch(wheel: Wheel) -> Path:
    """pip does the download, so the user's own index, proxy and certificates apply."""
    cached = cache_folder() / wheel.filename
    if cached.is_file() and file_hash(cached) == wheel.sha256:
        return cached
    cached.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cached.parent) as scratch:
        options = ["--no-deps", "--only-binary=:all:", "--disable-pip-version-check", "--no-input", "--dest", scratch]
        pip = [sys.executable, "-m", "pip", "download", *options, wheel.requirement]
        done = subprocess.run(pip, capture_output=True, text=True, check=False)
        fetched = Path(scratch) / wheel.filename
        if not fetched.is_file():
            cause = done.stderr.strip().rpartition("\n")[2]
            raise InputError(f"cannot fetch {wheel.requirement} ({cause}): put {wheel.filename} in {cached.parent}")
        if file_hash(fetched) != wheel.sha256:
            raise InputError(f"the {wheel.filename} that pip fetched is not its makers': its SHA-256 differs")
        fetched.replace(cached)
    return cached
