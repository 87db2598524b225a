"""Tracking of individual lyric words (thesis, A.3): from its matched frame, each word claims a chain of detections."""

from dataclasses import dataclass
from functools import cmp_to_key

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from typelens.config.schema import Tracking
from typelens.tracking.boxes import boxes_of, height_of
from typelens.tracking.linking import link
from typelens.tracking.spelling import edit_distances, key
from typelens.tracking.tables import SIGHTINGS

# Matching may put a line that is sung twice on one showing, so a word also looks this far from its frame.
SEARCH_SECONDS = 8.0
TOGETHER_SECONDS = 0.3  # words that appear this close together are ordered as they are read
RETURN_SECONDS = 1.5  # a word that comes back within this time is the same word
RETURN_EDIT = 0.34
MAX_CUT_ROUNDS = 4  # a round cuts a chain once, and a word may stay through several lines
CROPS_A_TRACK = 3


@dataclass(frozen=True)
class Chain:
    rows: list[int]
    start: float
    end: float
    box: np.ndarray  # in its first frame
    edits: np.ndarray  # from each lyric word: halfway between its best reading and its average one


def follow_words(
    matches: pd.DataFrame, detections: pd.DataFrame, frames: pd.DataFrame, settings: Tracking
) -> pd.DataFrame:
    """The detections that belong to lyric words. A detection serves one word, and a word is in one place at a time."""
    if matches.empty or detections.empty:
        return SIGHTINGS.of()
    keys = [key(word) for word in matches["word"]]
    links = link(detections, frames.loc[frames["sampled"], "frame"].to_numpy(), settings)
    chains, claimed = _claim_chains(keys, matches["time"].to_numpy(), detections, links, settings.max_edit)
    claimed = _in_lyric_order(claimed, keys, chains)
    tracks = [(word, rows) for word, own in _with_returns(claimed, chains).items() for rows in _joined(own, settings)]
    rows = [row for _, track in tracks for row in track]
    lengths = [len(track) for _, track in tracks]
    words = np.repeat(np.array([word for word, _ in tracks], int), lengths)
    sightings = detections.iloc[rows].assign(
        word_index=words, word=matches["word"].to_numpy()[words], track_id=np.repeat(range(len(tracks)), lengths)
    )
    return _with_best_crops(sightings.reset_index(drop=True))


def _claim_chains(
    keys: list[str], anchors: np.ndarray, detections: pd.DataFrame, links: list[list[int]], max_edit: float
) -> tuple[list[Chain], dict[int, int]]:
    read, readings = pd.factorize(detections["text"].map(key))
    edits, times, boxes = edit_distances(keys, list(readings)), detections["time"].to_numpy(), boxes_of(detections)

    def chain_of(rows: list[int]) -> Chain:
        kinds, counts = np.unique(read[rows], return_counts=True)
        pooled = (edits[:, kinds].min(1) + edits[:, kinds] @ counts / len(rows)) / 2
        return Chain(rows, times[rows[0]], times[rows[-1]], boxes[rows[0]], pooled)

    chains = [chain for chain in map(chain_of, links) if chain.edits.min() <= max_edit]
    claimed = _claim(anchors, chains, max_edit)
    for _ in range(MAX_CUT_ROUNDS):
        if not (cuts := _line_changes(anchors, chains, claimed)):
            break
        for number, time in cuts.items():
            rows = chains[number].rows
            place = np.searchsorted(times[rows], time, "right")
            chains[number] = chain_of(rows[:place])
            chains.append(chain_of(rows[place:]))
        claimed = _claim(anchors, chains, max_edit)
    return chains, claimed


def _line_changes(anchors: np.ndarray, chains: list[Chain], claimed: dict[int, int]) -> dict[int, float]:
    """Chain → when to cut it. Where two lines share a word in about one place, one chain runs through both.

    The sign is a word left without a chain at its matched time, though a like word's chain is there. The line
    changed between their two matched times, when the most other words left.
    """
    ends, owners = np.array([chain.end for chain in chains]), {number: word for word, number in claimed.items()}
    served = [word for word, number in claimed.items() if chains[number].start <= anchors[word] <= chains[number].end]
    waiting = np.setdiff1d(np.arange(len(anchors)), served)
    cuts = {}
    for number, owner in owners.items():
        chain, times = chains[number], anchors[waiting]
        for time in times[(chain.edits[waiting] <= RETURN_EDIT) & (times >= chain.start) & (times <= chain.end)]:
            first, last = np.clip(sorted((time, anchors[owner])), chain.start, chain.end)
            moments, leaving = np.unique(ends[(ends >= first) & (ends < last)], return_counts=True)
            if len(moments):
                cuts[number] = moments[leaving.argmax()]
    return cuts


def _claim(anchors: np.ndarray, chains: list[Chain], max_edit: float) -> dict[int, int]:
    """Word → chain: well spelled, long, and at the word's matched time."""
    gains = np.zeros((len(anchors), len(chains)))
    for number, chain in enumerate(chains):
        apart = np.maximum(np.maximum(chain.start - anchors, anchors - chain.end), 0)
        lasting = 1 - 0.7 * np.exp(-2 * (chain.end - chain.start))
        nearness = np.clip(1 - apart / SEARCH_SECONDS, 0, 1)
        gains[:, number] = (chain.edits <= max_edit) * (1 - chain.edits) ** 3 * lasting * nearness
    pairs = zip(*linear_sum_assignment(gains, maximize=True), strict=True)
    return {word: number for word, number in pairs if gains[word, number] > 0}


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


def _with_returns(claimed: dict[int, int], chains: list[Chain]) -> dict[int, list[Chain]]:
    """Give each unclaimed chain to the like word that was on screen just before or after it, nearest first."""
    own = {word: [chains[number]] for word, number in sorted(claimed.items())}
    spare = set(range(len(chains))) - set(claimed.values())
    like = {n: [word for word in own if chains[n].edits[word] <= RETURN_EDIT] for n in sorted(spare)}
    for limit in np.linspace(0, RETURN_SECONDS, 7)[1:]:
        for number in sorted(spare):
            chain = chains[number]
            gaps = {
                word: min(max(chain.start - o.end, o.start - chain.end) for o in own[word]) for word in like[number]
            }
            if near := [word for word, gap in gaps.items() if 0 < gap <= limit]:
                own[min(near, key=lambda word: gaps[word] + chain.edits[word])].append(chain)
                spare.remove(number)
    return own


def _joined(chains: list[Chain], settings: Tracking) -> list[list[int]]:
    """A word's chains as tracks: a longer pause than `max_gap` starts a new one."""
    tracks: list[list[int]] = []
    end = -np.inf
    for chain in sorted(chains, key=lambda chain: chain.start):
        if chain.start - end > settings.max_gap:
            tracks.append([])
        tracks[-1] += chain.rows
        end = chain.end
    return tracks


def _with_best_crops(sightings: pd.DataFrame) -> pd.DataFrame:
    """Keep a few clear pictures a track. A word is often still arriving in its first."""
    arrived = np.where(sightings["track_id"].duplicated(), 1, 0.8)
    quality = (sightings["score"] * arrived).where(sightings["crop"].notna())
    rank = quality.groupby(sightings["track_id"]).rank(method="first", ascending=False)
    return sightings.assign(crop=sightings["crop"].where(rank <= CROPS_A_TRACK, None))
