"""Judges doubtful words by where they stand among the sure ones: strays go, and unread words are found."""

from collections.abc import Iterator

import numpy as np

from typelens.boxes import area_of, height_of, overlap, width_of
from typelens.tracking.chains import SOON_AFTER, Chain, shared_time
from typelens.tracking.claiming import Claims, context, neighbours

MIN_LETTERS = 1.5  # clearly seen and rightly read, from which a claim is sure; without a neighbour, one more
MIN_MERIT = 1.2  # about that of a plain, unread box that is next in line to one neighbour and shown with the other
SPELLING_WEIGHT, CLARITY_WEIGHT, TIMING_WEIGHT = 1.5, 1.0, 1.2
MIN_TIMING = 0.3  # a chain's time on screen with a neighbour, over the time that either is
OTHER_WORD = 0.9  # score from which a reading that is unlike the word is believed: an ad-lib, say
NARROWEST, WIDEST = 0.16, 1.3  # of a letter with its space, in word heights
MAX_COVERED = 0.5  # share of a box that a tracked word of its own size may cover


def settle_doubts(lengths: list[int], chains: list[Chain], claimed: Claims) -> Claims:
    """`lengths` are the lyric words' letters.

    Scenery can read as "I" or "on". A claim with so little to show yields to any chain that stands in a better place,
    and falls if no neighbour supports it at all.
    """
    supported = {w: n for w, n in claimed.items() if context(w, chains[n], claimed, chains) >= SOON_AFTER}

    def is_sure(word: int, chain: Chain) -> bool:
        letters = lengths[word] * (1 - chain.edit(word)) * chain.score * chain.clarity**2
        return letters >= min(MIN_LETTERS + (word not in supported), 0.3 * sum(lengths))

    settled = _inferred(lengths, chains, {w: n for w, n in claimed.items() if is_sure(w, chains[n])})
    taken = set(settled.values())
    return {word: number for word, number in supported.items() if number not in taken} | settled


def _inferred(lengths: list[int], chains: list[Chain], claimed: Claims) -> Claims:
    """A word that is found in this way helps to find the next."""
    claimed = dict(claimed)
    spans = np.array([(chain.start, chain.end) for chain in chains])
    taken = np.isin(np.arange(len(chains)), list(claimed.values()))
    wanting = set(range(len(lengths)))
    while wanting := {word for word in wanting if 0 <= word < len(lengths) and lengths[word] and word not in claimed}:
        offers = [offer for word in wanting for offer in _offers(word, lengths[word], chains, claimed, spans, taken)]
        wanting = set()
        for _, word, number in sorted(offers, reverse=True):
            if word not in claimed and not taken[number]:
                claimed[word], taken[number] = number, True
                wanting |= {word - 1, word + 1}
    return claimed


def _offers(
    word: int, letters: int, chains: list[Chain], claimed: Claims, spans: np.ndarray, taken: np.ndarray
) -> Iterator[tuple[float, int, int]]:
    """Each free chain that might be the word, with its merit."""
    (starts, ends), timing = spans.T, np.zeros(len(chains))
    for start, end in (spans[claimed[n]] for n in neighbours(word, claimed)):
        shared = np.minimum(ends, end) - np.maximum(starts, start)
        timing = np.maximum(timing, (shared + 0.01) / (np.maximum(ends, end) - np.minimum(starts, start) + 0.01))
    for number in np.flatnonzero((timing >= MIN_TIMING) & ~taken).tolist():
        chain = chains[number]
        merit = context(word, chain, claimed, chains) + SPELLING_WEIGHT * (1 - chain.edit(word))
        merit -= CLARITY_WEIGHT * (1 - chain.clarity) + TIMING_WEIGHT * max(0.8 - timing[number], 0)
        if merit >= MIN_MERIT and _could_be(chain, word, letters):
            together = np.flatnonzero(taken & (starts <= chain.end) & (ends >= chain.start))
            if not any(_covers(chains[other], chain) for other in together):
                yield merit + 0.1 * timing[number], word, number


def _could_be(chain: Chain, word: int, letters: int) -> bool:
    aspect = np.median(width_of(chain.boxes) / height_of(chain.boxes))
    believed = chain.score >= OTHER_WORD and chain.edit(word) > 0.6 and letters > 2
    return not believed and NARROWEST * (letters - 0.6) < aspect < WIDEST * (letters + 0.5)


def _covers(tracked: Chain, chain: Chain) -> bool:
    time = shared_time(tracked, chain) or chain.start
    over, box = tracked.box_at(time), chain.box_at(time)
    alike = 0.5 < height_of(over) / height_of(box) < 2
    return bool(alike and overlap(over[None], box[None])[0, 0] > MAX_COVERED * min(area_of(box), area_of(over)))
