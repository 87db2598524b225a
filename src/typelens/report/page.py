"""Puts the branches together in one page that needs no network."""

from importlib import metadata
from pathlib import PurePath
from typing import Any

import jinja2
import yaml

from typelens.report.blocks import Artifacts
from typelens.report.fonts import font_branch
from typelens.report.videos import video_branch


def build_report(
    artifacts: Artifacts, settings: dict[str, Any], is_demo: bool, videos: PurePath
) -> tuple[str, dict[str, Any]]:
    """The page, and its headline figures for `dvc metrics`. `videos` leads from the page to their folder."""
    branches = {}
    if "catalog" in artifacts:
        branches["fonts"] = font_branch(artifacts)
    if "coverage" in artifacts:
        branches["videos"] = video_branch(artifacts, settings["windows"]["length"], videos)
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("typelens.report", ""), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    page = environment.get_template("report.html.j2").render(
        branches=branches,
        is_demo=is_demo,
        preset=settings["preset"],
        settings=yaml.safe_dump(settings, sort_keys=False, default_flow_style=None, width=100),
        version=metadata.version("typelens"),
    )
    return page, {name: branch.metrics for name, branch in branches.items()}
