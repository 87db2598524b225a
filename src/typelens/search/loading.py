"""One encoder a process, opened when it is first needed."""

from functools import cache
from pathlib import Path

from typelens.encoder.model import FontEncoder


def encoder_at(path: Path) -> FontEncoder:
    return _opened(path.resolve(), path.stat().st_mtime_ns)


@cache
def _opened(path: Path, _modified: int) -> FontEncoder:
    return FontEncoder(path)
