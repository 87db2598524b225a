"""Types, and unions of like types. k-means cuts a common style into several, and a link may hold for them all."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import average
from scipy.spatial.distance import pdist

from typelens.trends.naming import name_vector, parts_of

MAX_LISTED = 3


@dataclass(frozen=True)
class Group:
    types: frozenset[int]
    name: str
    mixed: bool  # whether its types differ in their strongest part


def group_types(modality: str, types: pd.DataFrame, dimensions: Sequence[str]) -> list[Group]:
    """Every branch of the tree over the types' centres, and the types that share their strongest part.

    The other modalities have no say in this.
    """
    if len(types) < 2:
        return []
    centres, sizes = np.stack(types["centre"].tolist()), types["windows"].map(len).to_numpy()
    parts = parts_of(modality, centres, dimensions)
    branches = [[place] for place in range(len(types))]
    for left, right in average(pdist(parts.to_numpy()))[:-1, :2].astype(int):
        branches.append(sorted(branches[left] + branches[right]))
    leads, groups = parts.idxmax(axis=1), []
    branches += [own.tolist() for own in leads.groupby(leads).indices.values() if len(own) < len(types)]
    for own in map(list, dict.fromkeys(map(tuple, branches))):
        numbers, listed = types["type"].iloc[own].tolist(), leads[own].unique().tolist()
        name = name_vector(modality, np.average(centres[own], 0, sizes[own]), dimensions)
        if len(listed) > 1:
            name = " or ".join([*listed[:MAX_LISTED], *["others"] * (len(listed) > MAX_LISTED)])
        # "Script" must not seem to speak for the script types that are left outside.
        partial = leads.isin(listed).sum() > len(own)
        which = f" (type{'s' * (len(own) > 1)} {', '.join(map(str, numbers))} only)" if partial else ""
        groups.append(Group(frozenset(numbers), f"“{name}”{which}", len(listed) > 1))
    return groups


def membership(groups: Sequence[Group]) -> np.ndarray:
    """(group, type number): 1 where the type is in the group."""
    numbers = range(1 + max(max(group.types) for group in groups))
    return np.array([[number in group.types for number in numbers] for group in groups], float)
