"""Hashes that tell when a stage must run again: of its code, and of the user's files."""

import ast
import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from typelens.atomic import write_text
from typelens.layout import PACKAGE

# These cannot change a result, or reach a stage only as settings, which are tracked by value.
UNTRACKED = tuple(f"typelens.{name}" for name in ("config", "workflow", "layout", "errors", "processes", "progress"))


def short_hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def file_stamp(path: Path) -> list[int]:
    """Changes whenever the file may have. A copy can fake mtime, but not ctime."""
    stat = path.stat()
    return [stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns]


def code_hash(script: Path, package: Path = PACKAGE) -> str:
    """Covers the script and every module of ours that it imports, but not comments, docstrings or layout."""
    return short_hash(sorted(module.code for module in _modules(script, package)))


def imported_libraries(script: Path) -> set[str]:
    """The top-level names that the script imports, itself or through our modules."""
    return set().union(*(module.libraries for module in _modules(script, PACKAGE)))


class _Module(NamedTuple):
    code: str
    ours: list[Path]
    libraries: set[str]


def _modules(script: Path, package: Path) -> Iterable[_Module]:
    modules: dict[Path, _Module] = {}
    pending = [script]
    while pending:
        if (path := pending.pop()) not in modules:
            modules[path] = _parse(path, package, path.stat().st_mtime_ns)
            pending += modules[path].ours
    return modules.values()


@cache
def _parse(path: Path, package: Path, _modified: int) -> _Module:
    tree = ast.parse(path.read_bytes())
    imported, libraries = [], set()
    for node in ast.walk(tree):
        for module in _imported_names(node):
            libraries.add(module.partition(".")[0])
            if module.startswith("typelens.") and not module.startswith(UNTRACKED):
                stem = package.joinpath(*module.split(".")[1:])
                imported += [file for file in (stem.with_suffix(".py"), stem / "__init__.py") if file.is_file()]
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node) is not None:
            node.body = node.body[1:]
    return _Module(ast.unparse(tree), imported, libraries)


def _imported_names(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and node.module:
        yield node.module
        yield from (f"{node.module}.{alias.name}" for alias in node.names)


class ContentHashes:
    """File hashes, remembered until a file's stamp changes."""

    def __init__(self, store: Path) -> None:
        self._store = store
        self._saved = json.loads(store.read_bytes()) if store.exists() else {}
        self._current: dict[str, list[int | str]] = {}

    def of(self, path: Path) -> str:
        try:
            stamp = file_stamp(path)
            known = self._current.get(str(path)) or self._saved.get(str(path), [])
            digest = str(known[-1]) if known[:-1] == stamp else file_hash(path)
        except OSError:
            return "unreadable"  # the job that opens it reports why
        self._current[str(path)] = [*stamp, digest]
        return digest

    def save(self) -> None:
        if self._current != self._saved:
            with suppress(OSError):  # on a full disk, the files are only hashed again
                write_text(self._store, json.dumps(self._current))
