"""The folder .typelens, which holds hashes and checkpoints, and tells whether a run is alive."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

STATE = Path(".typelens")


def snakemake_locks() -> list[Path]:
    return list(Path(".snakemake/locks").glob("*.lock"))


@contextmanager
def taking_part() -> Iterator[None]:
    """Counts this process among the project's runs. If it is the only one, it clears the locks of killed runs.

    The system frees this lock when its holder dies, as it does not Snakemake's.
    """
    STATE.mkdir(exist_ok=True)
    with (STATE / "running").open("a+") as file:
        with suppress(OSError):  # another run is alive, or the file system has no locks and cannot tell
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            for stale in snakemake_locks():
                stale.unlink()
        with suppress(OSError):
            fcntl.flock(file, fcntl.LOCK_SH)
        yield
