"""Writes the JSON schema and the table of settings from the one definition: `make schema`."""

import json
import sys
from collections.abc import Iterator
from operator import attrgetter
from pathlib import Path
from typing import get_args

from typelens.atomic import write_text
from typelens.config.load import load_config
from typelens.config.schema import Config, Preset, Section

TABLE_HEADING = "## Settings\n"


def json_schema() -> str:
    return json.dumps(Config.model_json_schema(), indent=2, ensure_ascii=False) + "\n"


def settings_table() -> str:
    presets = {name: load_config({"preset": name}) for name in get_args(Preset)}
    lines = ["", f"| Key | {' | '.join(presets)} | Meaning |", "|---" * (len(presets) + 2) + "|"]
    for key, meaning in _keys(Config()):
        values = [_shown(attrgetter(key)(config)) for config in presets.values()]
        lines.append(f"| `{key}` | {' | '.join(values)} | {meaning} |")
    return "\n".join(lines) + "\n"


def _keys(section: Section, prefix: str = "") -> Iterator[tuple[str, str | None]]:
    for name, field in type(section).model_fields.items():
        if isinstance(value := getattr(section, name), Section):
            yield from _keys(value, f"{prefix}{name}.")
        else:
            yield prefix + name, field.description


def _shown(value: object) -> str:
    if isinstance(value, tuple):
        return f"{len(value)} rules" if isinstance(value[0], Section) else ", ".join(map(_shown, value))
    return f"{value:.4g}" if isinstance(value, float) else "null" if value is None else str(value)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    introduction = (folder / "README.md").read_text(encoding="utf-8").partition(TABLE_HEADING)[0]
    write_text(folder / "README.md", introduction + TABLE_HEADING + settings_table())
    write_text(folder / "schema.json", json_schema())
