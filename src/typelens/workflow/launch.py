"""Runs the workflow in a project folder."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from typelens.config.load import read_yaml
from typelens.errors import InputError
from typelens.layout import WORKFLOW

SETS_CORES = ("-j", "--jobs", "-e", "--executor", "--profile")  # options that our --cores would otherwise outrank


def run_workflow(folder: Path, arguments: Sequence[str]) -> NoReturn:
    """Become Snakemake, so that signals and the exit status are its own."""
    if not folder.is_dir():
        raise InputError(f"there is no folder {folder.absolute()}: make a project with `typelens init DIR`")
    cores = [] if any(argument.startswith(SETS_CORES) for argument in arguments) else ["--cores", "all"]
    places = ["--snakefile", str(WORKFLOW / "Snakefile"), "--directory", str(folder.absolute())]
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", *_our_options(), *cores, *places, *arguments])


def _our_options() -> list[str]:
    """A user's own default profile would hide ours, so its values go as flags. Later flags override them."""
    options = []
    for name, value in read_yaml(WORKFLOW / "profiles" / "default" / "config.yaml").items():
        options += [f"--{name}", *([] if value is True else map(str, value if isinstance(value, list) else [value]))]
    return options
