"""The one exception that stands for a fault in the user's input, as against a fault of ours."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

log = logging.getLogger(__name__)


class InputError(Exception):
    """Shown as one line. In a batch it becomes a row, with `code` as its stable problem code."""

    def __init__(self, message: str, code: str = "bad_input") -> None:
        super().__init__(" ".join(message.splitlines()))
        self.code = code


@contextmanager
def noting_problems(subject: str) -> Iterator[dict[str, Any]]:
    """Within a batch: yields an artifact's notes, and turns bad input into a warning and the note `problem`."""
    notes: dict[str, Any] = {}
    try:
        yield notes
    except InputError as error:
        notes |= problem_notes(subject, error)


def problem_notes(subject: str, error: InputError) -> dict[str, Any]:
    log.warning("%s: %s", subject, error)
    return {"problem": [error.code, str(error)]}
