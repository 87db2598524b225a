"""Progress for long loops."""

import sys
from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")


def progress(items: Iterable[Item], label: str, total: int | None = None, done: int = 0) -> Iterable[Item]:
    """Show a bar with the time left, once a loop proves slow. Log files get fewer updates than terminals."""
    seconds = 0.5 if sys.stderr.isatty() else 15
    return tqdm(items, label, total, initial=done, delay=3, mininterval=seconds, maxinterval=60, leave=False)
