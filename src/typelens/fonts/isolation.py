"""Work on font files in other processes, so that a font that crashes FreeType costs only itself."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

Result = TypeVar("Result")


def map_apart(work: Callable[[str], Result], files: Sequence[str], workers: int) -> Iterator[Result | None]:
    """In order, with None for a file that kills its process."""
    done = 0
    while done < len(files):
        try:
            with ProcessPoolExecutor(min(workers, len(files))) as pool:
                for result in pool.map(work, files[done:]):
                    done += 1
                    yield result
        except BrokenProcessPool:
            # Any file in flight may be at fault: the first unfinished one is tried by itself.
            try:
                with ProcessPoolExecutor(1) as pool:
                    yield pool.submit(work, files[done]).result()
            except BrokenProcessPool:
                yield None
            done += 1
