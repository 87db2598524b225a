"""The conda environment for mmocr, which cannot live in the main one."""

import logging
import shutil
import subprocess
from pathlib import Path

from filelock import FileLock

from typelens.errors import InputError
from typelens.fingerprint import file_hash
from typelens.layout import MMOCR_ENVIRONMENT
from typelens.weights import cache_folder

log = logging.getLogger(__name__)


def mmocr_python(given: Path | None) -> Path:
    """Of the environment that the user gives, or else of one that is built once in the cache."""
    python = (given.expanduser() if given else _built(MMOCR_ENVIRONMENT)) / "bin" / "python"
    if not python.is_file():
        raise InputError(f"weights.mmocr_environment: there is no {python.absolute()}")
    return python.absolute()


def _built(recipe: Path) -> Path:
    folder = cache_folder() / f"{recipe.stem}-{file_hash(recipe)[:12]}"
    finished = folder / "finished"
    if finished.exists():
        return folder
    if not (conda := next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)):
        raise InputError(
            f"psenet needs the environment {recipe}: put conda, mamba or micromamba on PATH to have it built, "
            "or build it elsewhere and set weights.mmocr_environment"
        )
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not finished.exists():
            log.warning("building the environment for mmocr in %s; this is done once and takes minutes", folder)
            shutil.rmtree(folder, ignore_errors=True)
            folder.with_suffix(".yaml").write_bytes(recipe.read_bytes())  # conda writes beside the recipe
            command = [conda, "env", "create", "--yes", "--prefix", str(folder), "--file", f"{folder}.yaml"]
            done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
            if done.returncode:
                raise InputError(f"cannot build {recipe}: {done.stdout.strip()[-300:]}")
            finished.touch()
    return folder
