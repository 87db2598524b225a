"""The labels that a checkout of google/fonts carries: METADATA.pb beside each family, and one sheet of tags."""

import csv
import re
from collections.abc import Iterable
from pathlib import Path

from typelens.textfiles import read_text

FIELD = re.compile(r'^(name|category):\s*"(.*)"', re.MULTILINE)  # unindented, so not a name inside `fonts {…}`


def family_labels(metadata: dict[str, Path]) -> list[dict[str, str]]:
    """Rows as a label sheet has them, given each font file's METADATA.pb. Of several categories the last counts."""
    fields = {path: dict(FIELD.findall(read_text(path))) for path in set(metadata.values())}
    return [
        {"file": file, "family": fields[path].get("name", ""), "category": fields[path].get("category", "")}
        for file, path in metadata.items()
    ]


def headless_tags(lines: Iterable[str]) -> list[dict[str, str]]:
    """Later versions of the sheet have no header, and may have axis positions after the family. Otherwise empty."""
    rows = [row for row in csv.reader(lines) if any(row)]
    if not rows or len(rows[0]) not in (3, 4) or not rows[0][-2].startswith("/"):
        return []
    return [{"family": row[0], "tag": row[-2], "weight": row[-1]} for row in rows if len(row) >= 3]
