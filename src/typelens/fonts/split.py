"""Training, validation and test sets that share no family."""

import hashlib
import re

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import DisjointSet

from typelens.config.schema import Split
from typelens.errors import InputError
from typelens.fonts.tables import SPLITS

MIN_SUPERFAMILIES = 2  # in each set: a pair of different fonts needs two


def superfamily(family: str) -> str:
    """A family's first word, which joins Roboto, Roboto Slab and RobotoMono. Joining too much leaks nothing."""
    first = re.search(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", family))
    return (first[0] if first else family).casefold()


def split_faces(catalog: pd.DataFrame, settings: Split, seed: int) -> pd.DataFrame:
    """Place each superfamily by a hash of its name, so that a new font moves no other.

    Only a collection so small that the hash would starve a set has its shares widened.
    """
    faces = catalog[catalog["status"] == "ok"].reset_index(drop=True)
    groups = _join_twins(faces["family"].map(superfamily), faces["design"])
    ranked = sorted((_position(name, seed), name) for name in set(groups))
    if len(ranked) < (needed := len(SPLITS) * MIN_SUPERFAMILIES):
        raise InputError(
            f"training needs usable fonts of at least {needed} unrelated families, and fonts.path has {len(ranked)}; "
            "`typelens fonts FOLDER` shows what it holds"
        )
    positions = np.array([position for position, _ in ranked])
    spare = len(ranked) - MIN_SUPERFAMILIES
    tests = np.clip((positions < settings.test).sum(), MIN_SUPERFAMILIES, spare - MIN_SUPERFAMILIES)
    validations = np.clip((positions >= 1 - settings.validation).sum(), MIN_SUPERFAMILIES, spare - tests)
    sets = ["test"] * tests + ["train"] * (len(ranked) - tests - validations) + ["validation"] * validations
    placed = {name: part for (_, name), part in zip(ranked, sets, strict=True)}
    return faces[["face", "family"]].assign(superfamily=groups, split=groups.map(placed))


def _join_twins(names: pd.Series, designs: pd.Series) -> pd.Series:
    """Superfamilies that hold the same design under two names become one."""
    joined = DisjointSet(names)
    first_name: dict[str, str] = {}
    for name, design in zip(names, designs, strict=True):
        joined.merge(name, first_name.setdefault(design, name))
    return names.map({name: min(group) for group in joined.subsets() for name in group})


def _position(name: str, seed: int) -> float:
    return int.from_bytes(hashlib.sha256(f"{seed}/{name}".encode()).digest()[:6]) / 2**48
