"""Whether two pictures show one font. Each picture is encoded once, however many pairs it is in."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from joblib import cpu_count

from typelens.encoder.model import FontEncoder
from typelens.encoder.reading import read_ink
from typelens.errors import InputError
from typelens.identify.evaluate import compare_rows
from typelens.progress import progress

PICTURES_AT_ONCE = 64
log = logging.getLogger(__name__)


def same_font(encoder: FontEncoder, a: Path, b: Path) -> float:
    rows = encoder.embed([[read_ink(a)], [read_ink(b)]])
    return float(_probability(encoder.compare(*rows)))


def same_fonts(encoder: FontEncoder, pictures: Sequence[Path], pairs: np.ndarray) -> tuple[np.ndarray, list[str]]:
    """For pairs (pair, 2) of places in `pictures`: the probability or NaN. Also each picture's status."""
    parts = [pictures[start : start + PICTURES_AT_ONCE] for start in range(0, len(pictures), PICTURES_AT_ONCE)]
    with ThreadPoolExecutor(cpu_count()) as pool:  # decoding and the network both run outside Python's lock
        results = list(progress(pool.map(partial(_encode, encoder), parts), "encoding pictures", len(parts)))
    rows = np.concatenate([rows for rows, _ in results])
    statuses = [status for _, part in results for status in part]
    usable = np.array(statuses) == "ok"
    return np.where(usable[pairs].all(1), _probability(compare_rows(encoder, rows, pairs)), np.nan), statuses


def _encode(encoder: FontEncoder, paths: Sequence[Path]) -> tuple[np.ndarray, list[str]]:
    statuses = []

    def ink_or_dot(path: Path) -> np.ndarray:
        try:
            statuses.append("ok")
            return read_ink(path)
        except InputError as error:
            log.warning("%s", error)
            statuses[-1] = error.code
            return np.ones((1, 1), np.uint8)  # keeps the picture's place

    return encoder.embed([ink_or_dot(path)] for path in paths), statuses


def _probability(odds: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(odds / 2)) / 2
