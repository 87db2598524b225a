"""Training, validation and test sets that share no family."""

import hashlib
import math
import re

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import DisjointSet

from typelens.config.schema import Split
from typelens.errors import InputError
from typelens.fonts.tables import LEFT_OUT, SPLITS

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
    ranked = sorted((position(name, seed), name) for name in set(groups))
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


def leave_out_duplicates(split: pd.DataFrame, duplicates: pd.DataFrame) -> pd.DataFrame:
    """Validation faces count as training faces here, because cross-validation trains on them."""
    is_test = split["split"] == "test"
    twins = duplicates[["face_a", "face_b"]]
    across = twins[twins.isin(set(split.loc[is_test, "face"])).sum(axis=1) == 1]
    left_out = is_test & split["face"].isin(across.to_numpy().ravel())
    if (is_test & ~left_out).sum() < 2:
        raise InputError("nearly every test font duplicates a training font: add other fonts, or change the seed")
    return split.assign(split=split["split"].mask(left_out, LEFT_OUT))


def fold_of(split: pd.DataFrame, fold: int, folds: int, seed: int) -> pd.DataFrame:
    """The same test set, and the other superfamilies dealt into folds, of which this one validates."""
    pooled = split["split"].isin(["train", "validation"])
    names = sorted(set(split.loc[pooled, "superfamily"]))
    dealt = {name: int(position(f"fold/{name}", seed) * folds) for name in names}
    if np.bincount(list(dealt.values()), minlength=folds).min() < MIN_SUPERFAMILIES:  # too few to leave to a hash
        count = max(MIN_SUPERFAMILIES, math.ceil(len(names) / folds))
        validating = np.roll(names, -(fold * len(names) // folds))[:count].tolist()
    else:
        validating = [name for name in names if dealt[name] == fold]
    sides = np.where(split["superfamily"].isin(validating), "validation", "train")
    return split.assign(split=split["split"].mask(pooled, sides))


def _join_twins(names: pd.Series, designs: pd.Series) -> pd.Series:
    """Superfamilies that hold the same design under two names become one."""
    joined = DisjointSet(names)
    first_name: dict[str, str] = {}
    for name, design in zip(names, designs, strict=True):
        joined.merge(name, first_name.setdefault(design, name))
    return names.map({name: min(group) for group in joined.subsets() for name in group})


def position(name: str, seed: int) -> float:
    """From 0 to 1, by hash."""
    return int.from_bytes(hashlib.sha256(f"{seed}/{name}".encode()).digest()[:6]) / 2**48
