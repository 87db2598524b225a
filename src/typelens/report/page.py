"""Puts the branches together in one page that needs no network."""

from dataclasses import dataclass
from importlib import metadata
from pathlib import PurePath
from typing import Any

import yaml

from typelens.report.blocks import MAX_ROWS, Artifacts, Branch, Section
from typelens.report.fonts import font_branch
from typelens.report.rendering import render
from typelens.report.videos import video_branch


@dataclass(frozen=True)
class Report:
    page: str
    sections: list[Section]
    metrics: dict[str, Any]  # the headline figures, for `dvc metrics`


def build_report(
    artifacts: Artifacts, settings: dict[str, Any], provenance: Section, is_demo: bool, videos: PurePath
) -> Report:
    """`videos` leads from the page to their folder."""
    branches: dict[str, Branch] = {}
    if "catalog" in artifacts:
        branches["fonts"] = font_branch(artifacts)
    if "coverage" in artifacts:
        branches["videos"] = video_branch(artifacts, settings["windows"]["length"], videos)
    left_out = Section("Left out", [block for branch in branches.values() for block in branch.left_out])
    page = render(
        "page.html.j2",
        branches=branches,
        left_out=left_out,
        provenance=provenance,
        is_demo=is_demo,
        preset=settings["preset"],
        seed=settings["seed"],
        settings=yaml.safe_dump(settings, sort_keys=False, default_flow_style=None, width=100),
        version=metadata.version("typelens"),
        max_rows=MAX_ROWS,
    )
    sections = [section for branch in branches.values() for section in (*branch.sections, *branch.files_only)]
    return Report(page, [left_out, *sections, provenance], {name: own.metrics for name, own in branches.items()})
