"""Gives a word the further chains that it left when it was lost for a while, or went away and came back."""

import numpy as np

from typelens.boxes import height_of, iou, width_of
from typelens.tracking.chains import Chain
from typelens.tracking.claiming import Claims
from typelens.tracking.spelling import LIKE

RETURN_SECONDS = 1.5  # a word that comes back within this time is the same word
UNREAD_SECONDS = 0.3  # likewise, for a chain that does not read as the word
IN_PLACE = 0.4  # IoU of the boxes on both sides of the pause
EXACT = 0.1  # edit distance
LONG_WORD = 1.5  # width over height, from which scenery seldom reads as a word


def with_returns(claimed: Claims, chains: list[Chain]) -> dict[int, list[Chain]]:
    """Each unclaimed chain goes to the word that was on screen just before or after it, nearest first."""
    own = {word: [chains[number]] for word, number in sorted(claimed.items())}
    spare = sorted(set(range(len(chains))) - set(claimed.values()))
    words = np.array(list(own), int)
    spans = np.array([(chains[number].start, chains[number].end) for _, number in sorted(claimed.items())]).reshape(
        -1, 2
    )
    for limit in np.linspace(0, RETURN_SECONDS, 7)[1:]:
        for number in spare.copy():
            chain = chains[number]
            near = np.flatnonzero(np.maximum(chain.start - spans[:, 1], spans[:, 0] - chain.end) <= limit)
            offers = []
            for place in near.tolist():
                word, between = words[place], all(_apart(chain, other) > 0 for other in own[words[place]])
                # A second box of a word may take over from the first, so the two overlap for a while.
                part = chain if between else chain.outside(*spans[place]) if chain.edit(word) <= LIKE else None
                if part and (gap := _gap(word, part, own)) <= limit:
                    offers.append((gap + chain.edit(word) + (not between), place, part))
            if offers:
                _, place, part = min(offers, key=lambda offer: offer[0])
                own[words[place]].append(part)
                spans[place] = min(spans[place, 0], part.start), max(spans[place, 1], part.end)
                spare.remove(number)
    return own


def _gap(word: int, chain: Chain, own: dict[int, list[Chain]]) -> float:
    """Seconds between a word's chains and this one; infinite if it cannot be that word.

    Scenery can pass for a short word, so a doubtful chain must be in the word's place, and a glimpse near in time.
    """
    nearest = min(own[word], key=lambda other: _apart(chain, other))
    gap, edit = _apart(chain, nearest), chain.edit(word)
    if not 0 < gap <= (0.15 + 3 * (chain.end - chain.start) if edit <= LIKE else UNREAD_SECONDS):
        return np.inf
    if edit < EXACT and chain.clarity == 1 and np.median(width_of(chain.boxes) / height_of(chain.boxes)) > LONG_WORD:
        return gap
    if edit > LIKE:
        # It is the word misread only if the word's line is still there.
        line = [other for neighbour in (word - 1, word + 1) for other in own.get(neighbour, ())]
        if not any(o.start - UNREAD_SECONDS <= chain.start and chain.end <= o.end + UNREAD_SECONDS for o in line):
            return np.inf
    return gap if iou(nearest.box_at(chain.start)[None], chain.box_at(nearest.start)[None])[0, 0] > IN_PLACE else np.inf


def _apart(one: Chain, other: Chain) -> float:
    return max(one.start - other.end, other.start - one.end)
