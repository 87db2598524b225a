"""Work on font files in other processes, so that a font that crashes FreeType costs only itself."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from typing import TypeVar

from typelens.processes import end_with_parent

MAX_CHUNK = 8  # files a message; a crash may cost as many new pools
CHUNKS_A_WORKER = 32
Result = TypeVar("Result")


def map_apart(work: Callable[[str], Result], files: Sequence[str], workers: int) -> Iterator[Result | None]:
    """In order, with None for a file that kills its process."""
    done, chunk = 0, min(MAX_CHUNK, 1 + len(files) // (CHUNKS_A_WORKER * workers))
    while done < len(files):
        try:
            with _pool(min(workers, len(files))) as pool:
                for result in pool.map(work, files[done:], chunksize=chunk):
                    done += 1
                    yield result
        except BrokenProcessPool:
            # Any file in flight may be at fault: the first unfinished one is tried by itself.
            yield _alone(work, files[done])
            done += 1


def call_apart(work: Callable[[str], Result], file: str) -> Result | None:
    """For one file at a time. Its process is kept for the next call, since starting one takes longer than the work."""
    try:
        return _kept_pool(os.getpid()).submit(work, file).result()
    except BrokenProcessPool:  # by this file, or by something else since the last call
        _kept_pool.cache_clear()
        return _alone(work, file)


@cache
def _kept_pool(_owner: int) -> ProcessPoolExecutor:
    return _pool(1)


def _pool(workers: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(workers, initializer=_serve)


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    end_with_parent()


def _alone(work: Callable[[str], Result], file: str) -> Result | None:
    try:
        with _pool(1) as pool:
            return pool.submit(work, file).result()
    except BrokenProcessPool:
        return None
