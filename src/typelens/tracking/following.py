"""Tracking of individual lyric words (thesis, A.3): from its matched frame, each word claims a chain of candidates."""

import numpy as np
import pandas as pd

from typelens.config.schema import Tracking
from typelens.tracking.chains import Chain, ChainMaker
from typelens.tracking.claiming import Anchors, claim_chains
from typelens.tracking.inferring import settle_doubts
from typelens.tracking.linking import link
from typelens.tracking.returns import with_returns
from typelens.tracking.spelling import key
from typelens.tracking.tables import SIGHTINGS

FLICKER_SECONDS = 0.15  # a chain this short that is like no lyric word is scenery
CROPS_A_TRACK = 3


def follow_words(
    matches: pd.DataFrame, candidates: pd.DataFrame, frames: pd.DataFrame, settings: Tracking
) -> pd.DataFrame:
    """The candidates that belong to lyric words. A candidate serves one word, and a word is in one place at a time."""
    if matches.empty or candidates.empty:
        return SIGHTINGS.of()
    chain_of = ChainMaker(matches["word"].tolist(), candidates)
    edits, times = chain_of.nearest_edits(), candidates["time"].to_numpy()
    period = frames["time"].iloc[-1] / max(len(frames) - 1, 1)
    links = link(candidates, frames[frames["sampled"]], edits, settings)
    chains = [
        chain_of(rows)
        for rows in links
        if edits[rows].min() <= settings.max_edit or np.ptp(times[rows]) + period > FLICKER_SECONDS
    ]
    if not chains:
        return SIGHTINGS.of()
    chains, claimed = claim_chains(Anchors(matches["time"].to_numpy()), chains, chain_of, settings.max_edit)
    lengths = [len(key(word)) for word in matches["word"]]
    claimed = settle_doubts(lengths, chains, claimed)
    tracks = [(word, rows) for word, own in with_returns(claimed, chains).items() for rows in _joined(own, settings)]
    rows = [row for _, track in tracks for row in track]
    counts = [len(track) for _, track in tracks]
    words = np.repeat(np.array([word for word, _ in tracks], int), counts)
    sightings = candidates.iloc[rows].assign(
        word_index=words, word=matches["word"].to_numpy()[words], track_id=np.repeat(range(len(tracks)), counts)
    )
    return SIGHTINGS.typed(_with_best_crops(sightings.reset_index(drop=True)))


def _joined(chains: list[Chain], settings: Tracking) -> list[list[int]]:
    """A word's chains as tracks: a longer pause than `max_gap` starts a new one."""
    tracks: list[list[int]] = []
    end = -np.inf
    for chain in sorted(chains, key=lambda chain: chain.start):
        if chain.start - end > settings.max_gap:
            tracks.append([])
        tracks[-1] += chain.rows.tolist()
        end = chain.end
    return tracks


def _with_best_crops(sightings: pd.DataFrame) -> pd.DataFrame:
    """Keep a few clear pictures a track. A word that looks the same for long has come to rest."""
    lasting = sightings.groupby("run")["frame"].transform("size").clip(upper=8)
    quality = (sightings["score"] * lasting).where(sightings["crop"].notna())
    by_track = quality.groupby(sightings["track_id"])
    best = (by_track.rank(method="first", ascending=False) <= CROPS_A_TRACK) & (
        quality >= 0.5 * by_track.transform("max")
    )
    return sightings.assign(crop=sightings["crop"].where(best, None))
