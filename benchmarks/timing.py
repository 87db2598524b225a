"""The time and memory of a whole command."""

import os
import subprocess
import time
from collections.abc import Sequence
from typing import NamedTuple


class Timed(NamedTuple):
    seconds: float
    megabytes: float  # of its largest process
    printed: str


def timed(command: Sequence[object]) -> Timed:
    started = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as run:
        printed = run.stdout.read() if run.stdout else ""
        _, status, usage = os.wait4(run.pid, 0)
    if status:
        raise RuntimeError(printed[-2000:])
    return Timed(time.perf_counter() - started, usage.ru_maxrss / 1024, printed)
