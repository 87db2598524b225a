"""Links runs into chains, each one showing of one word, by place and spelling alone."""

from collections import Counter
from itertools import compress

import numpy as np
import pandas as pd
from rapidfuzz.distance import Levenshtein

from typelens.config.schema import Tracking
from typelens.tracking.continuity import Runs, possible_links
from typelens.tracking.spelling import key

SURE = 0.8  # the recogniser's score; half of it will do for a reading that is like a lyric word
SURE_SECONDS = 0.1  # of sure reading, from which a chain's spelling is settled
PASSAGE_SECONDS = 0.45  # that a word may take to come or go, unreadable


def link(candidates: pd.DataFrame, samples: pd.DataFrame, edits: np.ndarray, settings: Tracking) -> list[np.ndarray]:
    """Chains of row numbers, in time order. Every row is in one chain; `edits` are from each to its nearest lyric word.

    The likeliest links are made first. A blurred or misread run joins whichever chain it continues, but two chains
    that are each sure of their spelling must agree.
    """
    rows = list(candidates.groupby("run").indices.values())
    firsts = [own[0] for own in rows]
    runs = Runs(rows, candidates["text"].iloc[firsts].map(key).tolist(), edits[firsts] <= settings.max_edit)
    sure = candidates["score"].to_numpy()[firsts] >= SURE / (1 + runs.in_lyrics)
    lyric_keys = set(compress(runs.keys, edits[firsts] == 0))
    period = samples["time"].iloc[-1] / max(len(samples) - 1, 1)
    chains = {number: [number] for number in range(len(rows))}  # by their first run
    heads = {number: number for number in chains}  # each chain's last run → its first
    votes = {n: Counter({runs.keys[n]: len(rows[n]) * period} if sure[n] else {}) for n in chains}
    for _, before, after in sorted(possible_links(candidates, runs, samples, settings)):
        if (
            before in heads
            and after in chains
            and _agree(votes[heads[before]], votes[after], lyric_keys, settings.max_edit)
        ):
            head = heads.pop(before)
            chains[head] += chains.pop(after)
            heads[chains[head][-1]] = head
            votes[head].update(votes.pop(after))
    times = candidates["time"].to_numpy()
    parts = (_ends_apart(chain, runs, votes[head], times, settings.max_edit) for head, chain in chains.items())
    return [np.concatenate([rows[number] for number in part]) for three in parts for part in three if part]


def _agree(one: Counter[str], other: Counter[str], lyric_keys: set[str], max_edit: float) -> bool:
    """Like spellings are one word misread, unless each is a word of the lyrics."""
    settled = [word for votes in (one, other) for word, seconds in votes.most_common(1) if seconds >= SURE_SECONDS]
    if len(set(settled)) < 2:
        return True
    return Levenshtein.normalized_distance(*settled) <= max_edit and not lyric_keys.issuperset(settled)


def _ends_apart(
    chain: list[int], runs: Runs, votes: Counter[str], times: np.ndarray, max_edit: float
) -> list[list[int]]:
    """A word takes only a moment to come or go. A longer end that does not read as it becomes a chain of its own."""
    if not votes:
        return [chain]
    [(word, _)] = votes.most_common(1)
    read = [runs.rows[n] for n in chain if Levenshtein.normalized_distance(runs.keys[n], word) <= max_edit]
    head = [n for n in chain if times[runs.rows[n][0]] < times[read[0][0]] - PASSAGE_SECONDS]
    tail = [n for n in chain if times[runs.rows[n][-1]] > times[read[-1][-1]] + PASSAGE_SECONDS]
    return [head, chain[len(head) : len(chain) - len(tail)], tail]
