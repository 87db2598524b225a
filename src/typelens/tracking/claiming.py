"""Gives each lyric word one chain of detections, guided by the frame that it was matched to."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cmp_to_key

import numpy as np
from scipy.optimize import linear_sum_assignment

from typelens.tracking.boxes import height_of

LIKE = 0.34  # edit distance within which a chain is surely of a word's spelling
SEARCH_SECONDS = 8.0  # from its matched time, where a chain's nearness to a word has fallen to nothing
LEEWAY_NEARNESS = 0.3  # of a chain that is anywhere in the word's leeway
TOGETHER_SECONDS = 0.3  # words that appear this close together are ordered as they are read
MAX_CUT_ROUNDS = 4  # a round cuts a chain once, and a word may stay through several lines


@dataclass(frozen=True)
class Chain:
    rows: list[int]
    times: np.ndarray
    box: np.ndarray  # in its first frame
    edits: np.ndarray  # from each lyric word: halfway between its best reading and its average one

    @property
    def start(self) -> float:
        return self.times[0]

    @property
    def end(self) -> float:
        return self.times[-1]


class Anchors:
    """Each word's matched time, and its leeway: from the matched time before that one to the one after.

    Matching may put a line that is sung twice on one showing, at no cost. The other showing is then in the leeway.
    """

    def __init__(self, times: np.ndarray) -> None:
        distinct, places = np.unique(times, return_inverse=True)
        bounds = np.concatenate([[-np.inf], distinct, [np.inf]])
        self.times, self.earliest, self.latest = times, bounds[places], bounds[places + 2]

    def leeway_meets(self, chain: Chain) -> np.ndarray:
        return (self.earliest <= chain.end) & (self.latest >= chain.start)


def claim_chains(
    keys: list[str], anchors: Anchors, chains: list[Chain], chain_of: Callable[[list[int]], Chain], max_edit: float
) -> tuple[list[Chain], dict[int, int]]:
    """The chains, some of them cut in two, and the number of each word's."""
    chains = list(chains)
    claimed = _assign(anchors, chains, max_edit)
    for _ in range(MAX_CUT_ROUNDS):
        if not (cuts := _line_changes(anchors, chains, claimed)):
            break
        for number, time in cuts.items():
            rows, place = chains[number].rows, np.searchsorted(chains[number].times, time, "right")
            chains[number] = chain_of(rows[:place])
            chains.append(chain_of(rows[place:]))
        claimed = _assign(anchors, chains, max_edit)
    return chains, _in_lyric_order(claimed, keys, chains)


def _assign(anchors: Anchors, chains: list[Chain], max_edit: float) -> dict[int, int]:
    """Word → chain, one to one: well spelled, long, and near the word's matched time."""
    gains = np.zeros((len(anchors.times), len(chains)))
    for number, chain in enumerate(chains):
        apart = np.maximum(chain.start - anchors.times, anchors.times - chain.end).clip(0)
        nearness = np.maximum(1 - apart / SEARCH_SECONDS, LEEWAY_NEARNESS * anchors.leeway_meets(chain))
        lasting = 1 - 0.7 * np.exp(-2 * (chain.end - chain.start))
        gains[:, number] = (chain.edits <= max_edit) * (1 - chain.edits) ** 3 * lasting * nearness
    pairs = zip(*linear_sum_assignment(gains, maximize=True), strict=True)
    return {word: number for word, number in pairs if gains[word, number] > 0}


def _line_changes(anchors: Anchors, chains: list[Chain], claimed: dict[int, int]) -> dict[int, float]:
    """Chain → when to cut it. Where two lines share a word in about one place, one chain runs through both.

    The sign is a word that is left wanting, though a like word's chain is where it should be. The line changed when
    the most other words left.
    """
    ends = np.array([chain.end for chain in chains])
    unclaimed = ~np.isin(np.arange(len(anchors.times)), list(claimed))
    astray = unclaimed.copy()
    for word, number in claimed.items():
        astray[word] = not chains[number].start <= anchors.times[word] <= chains[number].end
    cuts = {}
    for owner, number in claimed.items():
        chain = chains[number]
        within = (anchors.times >= chain.start) & (anchors.times <= chain.end)
        wanting = (astray & within) | (unclaimed & anchors.leeway_meets(chain))
        for word in np.flatnonzero(wanting & (chain.edits <= LIKE)).tolist():
            between = (chain.start, chain.end) if unclaimed[word] else sorted(anchors.times[[word, owner]])
            first, last = np.clip(between, chain.start, chain.end)
            moments, leaving = np.unique(ends[(ends >= first) & (ends < last)], return_counts=True)
            if len(moments):
                cuts[number] = moments[leaving.argmax()]
    return cuts


def _in_lyric_order(claimed: dict[int, int], keys: list[str], chains: list[Chain]) -> dict[int, int]:
    """Words of one spelling take their chains in order of appearance, as in "hold on hold on"."""

    def compare(one: int, other: int) -> int:
        a, b = chains[one], chains[other]
        if abs(a.start - b.start) > TOGETHER_SECONDS:
            return int(np.sign(a.start - b.start))
        offset, across, down = a.box.mean(0) - b.box.mean(0), a.box[1] - a.box[0], a.box[3] - a.box[0]
        lines_apart = offset @ down / height_of(a.box) ** 2
        return int(np.sign(lines_apart if abs(lines_apart) > 0.7 else offset @ across))

    alike: dict[str, list[int]] = {}
    for word in sorted(claimed):
        alike.setdefault(keys[word], []).append(word)
    ordered: dict[int, int] = {}
    for words in alike.values():
        ordered.update(zip(words, sorted((claimed[word] for word in words), key=cmp_to_key(compare)), strict=True))
    return ordered
