"""Turns what a rule was measured to use into what it asks a cluster for."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Request = Callable[[Any, int], int]
MEMORY_HEADROOM = 1.3
SNAKEMAKE_MEGABYTES = 300  # on a node, two Snakemake processes stand between SLURM and the script
TIME_HEADROOM = 3  # nodes and their file systems may be much slower than the machine that was measured
START_MINUTES = 3
MAX_MINUTES = 24 * 60  # a common limit of partitions; training that needs more goes on from its checkpoint


@dataclass(frozen=True)
class Size:
    """Of a project. A font file counts as one face, since faces are not known before the first job."""

    fonts: int
    shard: int  # the fonts in the largest one
    videos: int
    glyph_side: int
    binary_side: int

    def glyph_mb(self, fonts: int | None = None, side: int | None = None) -> float:
        """One copy of their capitals."""
        return (self.fonts if fonts is None else fonts) * 26 * (side or self.glyph_side) ** 2 / 1e6

    @property
    def glyph_work(self) -> float:
        """In thousands of faces at 64 px."""
        return self.fonts / 1000 * (self.glyph_side / 64) ** 2


def memory(megabytes: float) -> Request:
    """Each retry asks for twice as much."""
    first = 100 * math.ceil((MEMORY_HEADROOM * megabytes + SNAKEMAKE_MEGABYTES) / 100)
    return lambda wildcards, attempt: first * 2 ** (attempt - 1)


def minutes(seconds: float) -> Request:
    first = START_MINUTES + math.ceil(TIME_HEADROOM * seconds / 60)
    return lambda wildcards, attempt: min(MAX_MINUTES, first * 2 ** (attempt - 1))
