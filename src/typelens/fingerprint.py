"""Hashes that tell when a stage must run again: of its code, and of the user's files."""

import ast
import hashlib
import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from typelens.atomic import write_text
from typelens.layout import PACKAGE

# These cannot change a result, or reach a stage only as settings, which are tracked by value.
UNTRACKED = ("typelens.config", "typelens.workflow", "typelens.layout", "typelens.errors", "typelens.progress")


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
    code: dict[Path, str] = {}
    pending = [script]
    while pending:
        if (path := pending.pop()) not in code:
            code[path], imported = _parse(path, package, path.stat().st_mtime_ns)
            pending += imported
    return short_hash(sorted(code.values()))


@cache
def _parse(path: Path, package: Path, _modified: int) -> tuple[str, list[Path]]:
    tree = ast.parse(path.read_bytes())
    imported = []
    for node in ast.walk(tree):
        for module in _imported_names(node):
            if module.startswith("typelens.") and not module.startswith(UNTRACKED):
                stem = package.joinpath(*module.split(".")[1:])
                imported += [file for file in (stem.with_suffix(".py"), stem / "__init__.py") if file.is_file()]
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node) is not None:
            node.body = node.body[1:]
    return ast.unparse(tree), imported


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
            known = self._saved.get(str(path), [])
            digest = known[-1] if known[:-1] == stamp else file_hash(path)
        except OSError:
            return "unreadable"  # the job that opens it reports why
        self._current[str(path)] = [*stamp, digest]
        return digest

    def save(self) -> None:
        if self._current != self._saved:
            write_text(self._store, json.dumps(self._current))
