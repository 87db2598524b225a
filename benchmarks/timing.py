"""The time and memory of a whole command."""

import resource
import subprocess
import sys
import time
from collections.abc import Sequence
from typing import NamedTuple


class Timed(NamedTuple):
    seconds: float
    megabytes: float  # of its largest process
    printed: str


def timed(command: Sequence[str]) -> Timed:
    """A process starts with its parent's peak memory, so this file goes in between, as a small one."""
    done = subprocess.run([sys.executable, __file__, *command], capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(done.stderr[-2000:])
    seconds, megabytes = map(float, done.stdout.split())
    return Timed(seconds, megabytes, done.stderr)


if __name__ == "__main__":
    started = time.perf_counter()
    subprocess.run(sys.argv[1:], stdout=sys.stderr, check=True)
    print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
