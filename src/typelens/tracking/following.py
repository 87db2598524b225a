"""Tracking of individual lyric words (thesis, A.3): from its matched frame, each word claims a chain of detections."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from typelens.config.schema import Tracking
from typelens.tracking.boxes import boxes_of
from typelens.tracking.claiming import LIKE, Anchors, Chain, claim_chains
from typelens.tracking.linking import link
from typelens.tracking.spelling import edit_distances, key
from typelens.tracking.tables import SIGHTINGS

RETURN_SECONDS = 1.5  # a word that comes back within this time is the same word
CROPS_A_TRACK = 3


def follow_words(
    matches: pd.DataFrame, detections: pd.DataFrame, frames: pd.DataFrame, settings: Tracking
) -> pd.DataFrame:
    """The detections that belong to lyric words. A detection serves one word, and a word is in one place at a time."""
    if matches.empty or detections.empty:
        return SIGHTINGS.of()
    keys = [key(word) for word in matches["word"]]
    links = link(detections, frames.loc[frames["sampled"], "frame"].to_numpy(), settings)
    chain_of = _chain_maker(keys, detections)
    chains = [chain for chain in map(chain_of, links) if chain.edits.min() <= settings.max_edit]
    chains, claimed = claim_chains(keys, Anchors(matches["time"].to_numpy()), chains, chain_of, settings.max_edit)
    tracks = [(word, rows) for word, own in _with_returns(claimed, chains).items() for rows in _joined(own, settings)]
    rows = [row for _, track in tracks for row in track]
    lengths = [len(track) for _, track in tracks]
    words = np.repeat(np.array([word for word, _ in tracks], int), lengths)
    sightings = detections.iloc[rows].assign(
        word_index=words, word=matches["word"].to_numpy()[words], track_id=np.repeat(range(len(tracks)), lengths)
    )
    return _with_best_crops(sightings.reset_index(drop=True))


def _chain_maker(keys: list[str], detections: pd.DataFrame) -> Callable[[list[int]], Chain]:
    read, readings = pd.factorize(detections["text"].map(key))
    edits, times, boxes = edit_distances(keys, list(readings)), detections["time"].to_numpy(), boxes_of(detections)

    def chain_of(rows: list[int]) -> Chain:
        kinds, counts = np.unique(read[rows], return_counts=True)
        pooled = (edits[:, kinds].min(1) + edits[:, kinds] @ counts / len(rows)) / 2
        return Chain(rows, times[rows], boxes[rows[0]], pooled)

    return chain_of


def _with_returns(claimed: dict[int, int], chains: list[Chain]) -> dict[int, list[Chain]]:
    """Give each unclaimed chain to the like word that was on screen just before or after it, nearest first."""
    own = {word: [chains[number]] for word, number in sorted(claimed.items())}
    spare = set(range(len(chains))) - set(claimed.values())
    like = {n: [word for word in own if chains[n].edits[word] <= LIKE] for n in sorted(spare)}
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
