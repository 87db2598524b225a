"""Gives each lyric word one chain, guided by the frame that it was matched to and by its neighbours' chains."""

from functools import cmp_to_key
from itertools import islice

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

from typelens.tracking.chains import Chain, ChainMaker, comes_before, follows
from typelens.tracking.spelling import LIKE

SEARCH_SECONDS = 8.0  # from its matched time, where a chain's nearness to a word has fallen to nothing
LEEWAY_NEARNESS = 0.3  # of a chain that is anywhere in the word's leeway
TOGETHER_SECONDS = 0.3  # words that appear this close together are ordered as they are read
MAX_CUT_ROUNDS = 4  # a round cuts a chain once, and a word may stay through several lines
CONTEXT_ROUNDS = 3
WEAK = 0.35  # gain under which a word may as well have no chain
MAX_NEIGHBOUR, FURTHER = 3, 0.7  # words away; and the weight that a neighbour loses with each
LOYALTY = 0.2  # context that a word's present chain is granted, so that only real evidence moves it

Gains = dict[tuple[int, int], float]  # by word and chain
Claims = dict[int, int]  # word → chain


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
    anchors: Anchors, chains: list[Chain], chain_of: ChainMaker, max_edit: float
) -> tuple[list[Chain], Claims]:
    """The chains, some of them cut in two, and the number of each word's."""
    chains = list(chains)
    claimed = _assign(gains := _gains(anchors, chains, max_edit))
    for _ in range(MAX_CUT_ROUNDS):
        if not (cuts := _line_changes(anchors, chains, {w: n for w, n in claimed.items() if gains[w, n] >= WEAK})):
            break
        for number, time in cuts.items():
            rows, place = chains[number].rows, np.searchsorted(chains[number].times, time, "right")
            chains[number] = chain_of(rows[:place])
            chains.append(chain_of(rows[place:]))
        claimed = _assign(gains := _gains(anchors, chains, max_edit))
    claimed = _in_lyric_order(claimed, chain_of.spelled, chains)
    for _ in range(CONTEXT_ROUNDS):
        claimed = _assign(_in_context(gains, claimed, chains))
    return chains, claimed


def context(word: int, chain: Chain, claimed: Claims, chains: list[Chain]) -> float:
    """From 0 to 2: how well a chain sits between those of the words before and after."""
    fits = 0.0
    for other in neighbours(word, claimed):
        if (known := chains[claimed[other]]) is not chain:
            fits += (follows(known, chain) if other < word else follows(chain, known)) * FURTHER ** (
                abs(other - word) - 1
            )
    return fits


def neighbours(word: int, claimed: Claims) -> list[int]:
    """The nearest word on each side that has a chain, if it is near enough."""
    sides = ((word + way * step for step in range(1, MAX_NEIGHBOUR + 1)) for way in (-1, 1))
    return [other for side in sides for other in islice(filter(claimed.__contains__, side), 1)]


def _gains(anchors: Anchors, chains: list[Chain], max_edit: float) -> Gains:
    """A chain suits a word if it is well spelled, long, and near the word's matched time."""
    gains: Gains = {}
    for number, chain in enumerate(chains):
        if chain.spelling_edits.min() <= max_edit:
            apart = np.maximum(chain.start - anchors.times, anchors.times - chain.end).clip(0)
            nearness = np.maximum(1 - apart / SEARCH_SECONDS, LEEWAY_NEARNESS * anchors.leeway_meets(chain))
            lasting, edits = 1 - 0.85 * np.exp(-2 * (chain.end - chain.start)), chain.edits
            gain = (edits <= max_edit) * (1 - edits) ** 2 * nearness * (lasting * (1 + chain.score) / 2 * chain.clarity)
            gains |= {(word, number): gain[word] for word in np.flatnonzero(gain).tolist()}
    return gains


def _in_context(gains: Gains, claimed: Claims, chains: list[Chain]) -> Gains:
    # Words of one spelling have taken their chains in order, which says more than their matched times do.
    best: dict[int, float] = {}
    for (_, number), gain in gains.items():
        best[number] = max(gain, best.get(number, 0))
    gains = gains | {pair: best[pair[1]] for pair in claimed.items()}
    return {
        (word, number): gain
        * (1 + context(word, chains[number], claimed, chains) + LOYALTY * (claimed.get(word) == number))
        for (word, number), gain in gains.items()
    }


def _assign(gains: Gains) -> Claims:
    """One to one, for the greatest sum. Each word also has a column of its own, which stands for no chain."""
    if not gains:
        return {}
    words, numbers = np.array(list(gains)).T
    everyone, count = np.arange(words.max() + 1), numbers.max() + 1
    # Whole numbers: the solver can loop for ever on fractions that nearly tie.
    weights = np.append(np.ceil(1e4 * np.array(list(gains.values()))), np.zeros(len(everyone))) + 1
    graph = csr_array((weights, (np.append(words, everyone), np.append(numbers, count + everyone))))
    pairs = zip(*(side.tolist() for side in min_weight_full_bipartite_matching(graph, maximize=True)), strict=True)
    return {word: number for word, number in pairs if number < count}


def _line_changes(anchors: Anchors, chains: list[Chain], claimed: Claims) -> dict[int, float]:
    """Chain → when to cut it. Where two lines share a word in about one place, one chain runs through both.

    The sign is a word that is left wanting, though a like word's chain is where it should be. The line changed when
    the most other words left.
    """
    ends = np.array([chains[number].end for number in claimed.values()])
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
            first, last = np.clip(between, chain.start + TOGETHER_SECONDS, chain.end - TOGETHER_SECONDS)
            moments, leaving = np.unique(ends[(ends >= first) & (ends < last)], return_counts=True)
            if len(moments):
                cuts[number] = moments[leaving.argmax()]
    return cuts


def _in_lyric_order(claimed: Claims, spelled: np.ndarray, chains: list[Chain]) -> Claims:
    """Words of one spelling take their chains in order of appearance, as in "hold on hold on"."""

    def compare(one: int, other: int) -> int:
        return -1 if comes_before(chains[one], chains[other], TOGETHER_SECONDS) else 1

    alike: dict[int, list[int]] = {}
    for word in sorted(claimed):
        alike.setdefault(spelled[word], []).append(word)
    ordered: Claims = {}
    for words in alike.values():
        ordered.update(zip(words, sorted((claimed[word] for word in words), key=cmp_to_key(compare)), strict=True))
    return ordered
