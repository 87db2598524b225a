"""One encoder a process, opened when it is first needed."""

from pathlib import Path

from typelens.encoder.model import FontEncoder
from typelens.runtime import opened_once


def encoder_at(path: Path) -> FontEncoder:
    return opened_once(FontEncoder, path)
