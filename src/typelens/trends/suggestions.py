"""Font styles, fonts and motions for a song, from a project's finished results."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from joblib import cpu_count

from typelens.clock import minutes_and_seconds
from typelens.errors import InputError
from typelens.styles.tables import MUSIC_TAGS, WINDOWS
from typelens.styles.taggram import tag_music
from typelens.tracking.tables import VIDEOS
from typelens.trends.naming import name_vector, with_length
from typelens.trends.neighbours import MIN_NEAR, SUGGESTED, Styles, near_videos, usual_distance
from typelens.trends.tables import LINKS
from typelens.trends.verdicts import verdict

COLUMNS = ["kind", "rank", "name", "score", "file", "evidence"]
KINDS = {"font": "font style", "motion": "motion"}
MIN_SCORE = {"font style": 0.1, "motion": 0.1, "font": 0.01}
Row = dict[str, Any]


def suggest_for(song: Path, results: Path, fonts: Path | None, top: int) -> tuple[str, pd.DataFrame]:
    """A name for the song's music, and the suggestions. A kind that has none gets one row with no rank, and why."""
    if top < 1:
        raise InputError(f"top must be 1 or more, not {top}")
    if not (links := results / "trends" / "links.parquet").is_file():
        raise InputError(f"there are no video results in {results.absolute()}: set videos.path and use `typelens run`")
    try:
        tags = tag_music(song, cpu_count())[list(MUSIC_TAGS)].mean().to_numpy()
    except InputError as error:
        raise InputError(f"{song}: {error}", error.code) from error
    adviser, rows = _Adviser(results, tags), []
    tested = LINKS.read(links).set_index(["row_modality", "column_modality"])
    for modality in SUGGESTED:
        link = tested.loc[(modality, "music")]
        weights = adviser.near(modality) if link["status"] == "linked" else pd.Series()
        if weights.empty:
            unlike = f"Fewer than {MIN_NEAR} of the videos have music like this."
            why = unlike if link["status"] == "linked" else verdict(modality, "music", link)
            rows.append({"kind": KINDS[modality], "evidence": f"The evidence is too thin. {why}"})
            continue
        rows += _ranked(KINDS[modality], adviser.styles(modality, weights), top)
        if modality == "font":
            lacking = [{"kind": "font", "evidence": "There is no collection to choose from: give --in DIR."}]
            rows += _ranked("font", adviser.fonts(fonts, weights), top) if fonts else lacking
    table = pd.DataFrame(rows, columns=COLUMNS).astype({"rank": "Int64", "score": float, "name": "str", "file": "str"})
    return name_vector("music", tags, MUSIC_TAGS), table


def _ranked(kind: str, rows: Iterator[Row], top: int) -> list[Row]:
    ranked: list[Row] = [{"kind": kind, "rank": rank} | row for rank, row in zip(range(1, top + 1), rows, strict=False)]
    unread = [{"kind": kind, "evidence": "The evidence is too thin. No word of those videos could be cut out."}]
    return [row for row in ranked if row["rank"] == 1 or row["score"] >= MIN_SCORE[kind]] or unread


class _Adviser:
    def __init__(self, results: Path, song: np.ndarray) -> None:
        self._results, self._song = results, song
        self._files = VIDEOS.read(results / "videos" / "coverage.parquet").set_index("video")["file"]
        windows = WINDOWS.read(results / "styles" / "windows.parquet")
        self._styles = {
            modality: Styles.read(modality, results / "styles" / f"{modality}_vectors.parquet", windows)
            for modality in (*SUGGESTED, "music")
        }

    def near(self, modality: str) -> pd.Series:
        music, _ = self._styles["music"].by_video().align(self._styles[modality].by_video(), "inner", axis=0)
        return near_videos(music, self._song, usual_distance(music))

    def styles(self, modality: str, weights: pd.Series) -> Iterator[Row]:
        styles = self._styles[modality]
        videos = styles.by_video()
        shares, mean = styles.parts(videos), (weights @ videos.loc[weights.index]).to_numpy()
        near, windows = shares.loc[weights.index], styles.parts(styles.vectors.loc[weights.index])
        for part, score in (weights @ near).sort_values(ascending=False, kind="stable").items():
            video, start = windows[part].idxmax()
            evidence = (
                f"a share of {score:.0%} in the {len(near)} videos with the nearest music, and the commonest in "
                f"{(near.idxmax(axis=1) == part).sum()} of them; {shares[part].mean():.0%} in all {len(shares)} "
                f"videos. See {self._moment(video, start)}."
            )
            yield {"name": with_length(part, mean, styles.dimensions), "score": score, "evidence": evidence}

    def fonts(self, folder: Path, weights: pd.Series) -> Iterator[Row]:
        # These load the encoder and FreeType, which an answer of "too thin" is spared.
        from typelens.search.similar import FontIndex
        from typelens.trends.lookalikes import lookalikes

        sightings = {video: self._results / "videos" / video / "sightings.parquet" for video in weights.index}
        for face in lookalikes(FontIndex(folder), sightings, weights).itertuples():
            evidence = f"Like the lettering of {self._moment(face.video, face.time)} (likeness {face.likeness:.2f})."
            yield {"name": f"{face.family} {face.style}", "score": face.score, "file": face.file, "evidence": evidence}

    def _moment(self, video: str, second: float) -> str:
        return f"{self._files[video]} at {minutes_and_seconds(second)}"
