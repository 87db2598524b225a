"""The links between modalities that are more than chance, each as a sentence."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from typelens.config.schema import Significance
from typelens.trends.groups import Group, membership
from typelens.trends.significance import Shuffled, effect_of, shuffle_videos, timelines
from typelens.trends.tables import FINDINGS, LINKS, MODALITY_PAIRS

MIN_SHOWING = 3  # videos in which a finding can be seen


@dataclass(frozen=True)
class Cell:
    row: Group
    column: Group
    strength: float
    p: float

    def overlaps(self, other: "Cell") -> bool:
        return bool(self.row.types & other.row.types and self.column.types & other.column.types)

    def holds(self, other: "Cell") -> bool:
        return other != self and other.row.types <= self.row.types and other.column.types <= self.column.types


def find_links(
    windows: pd.DataFrame, groups: Mapping[str, Sequence[Group]], settings: Significance, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A test of each matrix, and the findings of those that pass. `windows` has a column of types for each modality.

    A matrix's p is corrected for the number of matrices, so with no link at all the chance of any finding is alpha.
    """
    rng, links, findings = np.random.default_rng(seed), [], []
    usable = {pair: windows.dropna(subset=list(pair)) for pair in MODALITY_PAIRS}
    statuses = {pair: _status(both, pair, settings.min_videos) for pair, both in usable.items()}
    for pair, both in usable.items():
        p = np.nan
        if statuses[pair] == "tested":
            timed, (rows, columns) = (timelines(both, pair[0]), timelines(both, pair[1])), map(groups.__getitem__, pair)
            shuffled = shuffle_videos(timed, (membership(rows), membership(columns)), settings.permutations, rng)
            p = min(1, shuffled.p * list(statuses.values()).count("tested"))
            for cell in _distinct(list(_significant(shuffled, rows, columns, p, settings.alpha, timed))):
                findings.append(_finding(cell, pair, both, timed, rng))
        status = statuses[pair] if np.isnan(p) else "linked" if p <= settings.alpha else "no_link_found"
        links.append((*pair, both["video"].nunique(), status, p))
    return LINKS.of(links), FINDINGS.of(sorted(findings, key=lambda found: (found["p"], -found["low"])))


def _status(windows: pd.DataFrame, pair: tuple[str, str], min_videos: int) -> str:
    if windows["video"].nunique() < min_videos:
        return "few_videos"
    return "tested" if (windows[list(pair)].nunique() > 1).all() else "one_type"


def _inside(types: np.ndarray | pd.Series, group: Group) -> np.ndarray:
    return np.isin(types, list(group.types))


def _significant(
    shuffled: Shuffled,
    rows: Sequence[Group],
    columns: Sequence[Group],
    matrix_p: float,
    alpha: float,
    timed: tuple[np.ndarray, np.ndarray],
) -> Iterator[Cell]:
    p = np.maximum(shuffled.cell_p, matrix_p)
    for y, x in np.argwhere(p <= alpha):
        if (_inside(timed[0], rows[y]) & _inside(timed[1], columns[x])).any(1).sum() >= MIN_SHOWING:
            yield Cell(rows[y], columns[x], shuffled.strengths[y, x], p[y, x])


def _distinct(cells: list[Cell]) -> list[Cell]:
    """Groups nest, so one link shows in many cells. The strongest stands for it, unless two within it say more."""
    kept: list[Cell] = []
    for cell in sorted(cells, key=lambda c: (c.row.mixed and c.column.mixed, -c.strength)):
        # A cell that is mixed both ways is mostly what the others leave over.
        if any(map(cell.overlaps, kept)) or (kept and cell.row.mixed and cell.column.mixed):
            continue
        within = combinations(filter(cell.holds, cells), 2)
        if not any(a.strength + b.strength > cell.strength and not a.overlaps(b) for a, b in within):
            kept.append(cell)
    return kept


def _finding(
    cell: Cell,
    pair: tuple[str, str],
    windows: pd.DataFrame,
    timed: tuple[np.ndarray, np.ndarray],
    rng: np.random.Generator,
) -> dict[str, Any]:
    effect = effect_of(_inside(timed[0], cell.row), _inside(timed[1], cell.column), rng)
    showing = windows[_inside(windows[pair[0]], cell.row) & _inside(windows[pair[1]], cell.column)]
    by_video = sorted((own.tolist() for _, own in showing.groupby("video")["window"]), key=len, reverse=True)
    sentence = (
        f"Where the {pair[1]} is {cell.column.name}, the {pair[0]} is {cell.row.name} {effect.share:.0%} of the "
        f"time, against {effect.otherwise:.0%} elsewhere: {100 * (effect.share - effect.otherwise):.0f} points more "
        f"(95% interval {100 * effect.low:.0f} to {100 * effect.high:.0f}; seen in {len(by_video)} of "
        f"{len(timed[0])} videos; corrected p = {cell.p:.2g})."
    )
    return {
        **dict(zip(("row_modality", "column_modality"), pair, strict=True)),
        "rows": sorted(cell.row.types),
        "columns": sorted(cell.column.types),
        **asdict(effect),
        "p": cell.p,
        "videos": len(by_video),
        "windows": [own[len(own) // 2] for own in by_video],
        "sentence": sentence,
    }
