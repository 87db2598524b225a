"""Lay a user's settings over their preset and check the result."""

import difflib
import reprlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, get_args

import yaml
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from typelens.config.schema import Config, Preset
from typelens.errors import InputError
from typelens.layout import PRESETS
from typelens.textfiles import read_text

MAX_BYTES = 1_000_000


def read_yaml(path: Path) -> dict[str, Any]:
    try:
        values = yaml.safe_load(read_text(path, MAX_BYTES)) or {}
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from error
    if not isinstance(values, dict):
        raise InputError(f"{path} must hold settings as `key: value`")
    return values


def load_config(*layers: Mapping[str, Any]) -> Config:
    """Each layer overrides those before it, and all of them override the preset that they name."""
    user: dict[str, Any] = {}
    for layer in layers:
        user = _overlay(user, layer)
    values = Config().model_dump(mode="json")
    if (preset := user.get("preset")) in get_args(Preset):
        values = _overlay(values, read_yaml(PRESETS / f"{preset}.yaml"))
    try:
        return Config.model_validate(_overlay(values, user))
    except ValidationError as error:
        raise InputError(_explain(error.errors()[0])) from error


def _overlay(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        # A heading whose settings are all commented out is null in YAML, and changes nothing.
        if isinstance(base.get(key), Mapping) and (value is None or isinstance(value, Mapping)):
            merged[key] = _overlay(base[key], value or {})
        else:
            merged[key] = value
    return merged


def _keys(settings: Mapping[str, Any]) -> Iterator[str]:
    for name, value in settings.items():
        yield name
        if isinstance(value, Mapping):
            yield from (f"{name}.{inner}" for inner in _keys(value))


def _explain(error: ErrorDetails) -> str:
    key = ".".join(map(str, error["loc"]))
    if error["type"] != "extra_forbidden":
        return f"config key '{key}' cannot be {reprlib.repr(error['input'])}: {error['msg']}"
    known = list(_keys(Config().model_dump()))
    misplaced = [name for name in known if name.split(".")[-1] == error["loc"][-1]]
    nearest = difflib.get_close_matches(key, misplaced or known, n=1, cutoff=0)[0]
    return f"unknown config key '{key}'; the nearest valid key is '{nearest}'"
