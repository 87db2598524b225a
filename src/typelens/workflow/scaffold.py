"""Makes a project folder."""

import json
import logging
import shutil
from pathlib import Path

from typelens.atomic import write_text
from typelens.config.schema import Preset
from typelens.errors import InputError
from typelens.layout import WORKFLOW
from typelens.workflow.project import CONFIG_FILE

IGNORED = ("/results/*", "/logs/", "/.snakemake/", "/.typelens/", "/dvc_plots/")
CONFIG = """\
# Settings left out come from the preset: demo (minutes), standard (an hour or two) or thesis (GPU nodes).
preset: {preset}
seed: 0

# Paths are absolute, or relative to the project folder. With neither, the demo's fonts and videos are used.
fonts:
  path: {fonts}
videos:
  path: {videos}
"""


def init_project(folder: Path, fonts: Path | None, videos: Path | None, preset: Preset) -> None:
    for taken in (folder / CONFIG_FILE, folder / "dvc.yaml"):
        if taken.exists():
            raise InputError(f"{taken} exists already: edit it, or choose another folder")
    text = CONFIG.format(preset=preset, fonts=_yaml_path(fonts, folder), videos=_yaml_path(videos, folder))
    folder.mkdir(parents=True, exist_ok=True)
    _init_dvc(folder.resolve())
    with (folder / ".gitignore").open("a", encoding="utf-8") as ignore:
        ignore.write("\n".join(["", *IGNORED, ""]))
    shutil.copyfile(WORKFLOW / "dvc.yaml", folder / "dvc.yaml")
    write_text(folder / CONFIG_FILE, text)


def _yaml_path(source: Path | None, folder: Path) -> str:
    """Relative if it lies inside the project, so that the project can move."""
    if source is None:
        return "null"
    if not source.is_dir():
        raise InputError(f"there is no folder {source.absolute()}")
    source, folder = source.resolve(), folder.resolve()
    return json.dumps(str(source.relative_to(folder) if source.is_relative_to(folder) else source), ensure_ascii=False)


def _init_dvc(folder: Path) -> None:
    # These take a while to import. DVC brings dulwich, so no git program is needed.
    from dulwich.porcelain import check_ignore
    from dulwich.repo import Repo as GitRepo
    from dvc.exceptions import DvcException
    from dvc.repo import Repo

    logging.getLogger("dvc").setLevel(logging.ERROR)
    git_root = next((parent for parent in (folder, *folder.parents) if (parent / ".git").exists()), None)
    if git_root is None or (git_root != folder and any(check_ignore(git_root, [str(folder / ".dvc")]))):
        GitRepo.init(str(folder)).close()
        git_root = folder
    if (folder / ".dvc").exists():
        repo = Repo(str(folder))
    else:
        try:
            repo = Repo.init(str(folder), subdir=git_root != folder)
        except DvcException as error:
            raise InputError(f"cannot set up DVC in {folder}: {error}") from error
    with repo, repo.config.edit() as config:
        config["core"] |= {"analytics": False, "check_update": False}
        config["cache"]["type"] = "reflink,copy"  # links would make artifacts read-only, and confuse their times
