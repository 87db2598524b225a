"""Runs the workflow in a project folder."""

import os
import sys
from collections.abc import Sequence
from itertools import pairwise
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
    options = [*_our_options(), *cores, *places, *_with_our_slurm_profile(arguments)]
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", *options])


def _with_our_slurm_profile(arguments: Sequence[str]) -> list[str]:
    """The profile `slurm` is ours. A user's own of that name is laid over it."""
    words = [word for given in arguments for word in (given.split("=") if given == "--profile=slurm" else [given])]
    for place, pair in enumerate(pairwise(words)):
        if pair == ("--profile", "slurm"):
            from snakemake.cli import get_profile_dir  # takes a second

            ours = ["--profile", str(WORKFLOW / "profiles" / "slurm")]
            return [*words[:place], *ours, *words[place if get_profile_dir("slurm") else place + 2 :]]
    return words


def _our_options() -> list[str]:
    """A user's own default profile would hide ours, so its values go as flags. Later flags override them."""
    options = []
    for name, value in read_yaml(WORKFLOW / "profiles" / "default" / "config.yaml").items():
        options += [f"--{name}", *([] if value is True else map(str, value if isinstance(value, list) else [value]))]
    return options
