"""What videos with like music look like, and how well that foretells a video that is left out."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist

from typelens.styles.tables import VECTORS
from typelens.trends.naming import parts_of
from typelens.trends.tables import TRIALS

MIN_NEAR, FEWEST_ASKED = 3, 5  # videos
ALIKE = 0.3  # of the usual distance: videos this near all count, however many they are
SUGGESTED = ("font", "motion")


@dataclass(frozen=True)
class Styles:
    """One modality's vectors, as a row for each window, indexed by video and start."""

    modality: str
    vectors: pd.DataFrame

    @classmethod
    def read(cls, modality: str, path: Path, windows: pd.DataFrame) -> "Styles":
        rows, dimensions = VECTORS.read(path).merge(windows), VECTORS.notes(path)["dimensions"]
        values = np.reshape(rows["vector"].tolist(), (-1, len(dimensions)))
        return cls(modality, pd.DataFrame(values, pd.MultiIndex.from_frame(rows[["video", "start"]]), dimensions))

    @property
    def dimensions(self) -> Sequence[str]:
        return self.vectors.columns.tolist()

    def by_video(self) -> pd.DataFrame:
        return self.vectors.groupby("video").mean()

    def parts(self, vectors: pd.DataFrame) -> pd.DataFrame:
        return parts_of(self.modality, vectors.to_numpy(), self.dimensions).set_axis(vectors.index)


def usual_distance(music: pd.DataFrame) -> float:
    """Between the music of two videos."""
    return float(pdist(np.sqrt(music.to_numpy())).mean())


def near_videos(music: pd.DataFrame, song: np.ndarray, reach: float) -> pd.Series:
    """Weights that sum to 1 for the videos with the nearest tags; none if too few are within reach.

    The square roots keep a song's one or two strongest tags from deciding alone.
    """
    distances = pd.Series(np.linalg.norm(np.sqrt(music.to_numpy()) - np.sqrt(song), axis=1), music.index)
    enough = distances.nsmallest(max(FEWEST_ASKED, round(len(music) ** 0.5))).max()
    radius = np.clip(enough, ALIKE * reach, reach)
    near = distances[distances <= radius] if (distances <= radius).sum() >= MIN_NEAR else distances.iloc[:0]
    weights = np.exp(-((near / max(radius, 1e-9)) ** 2))
    return weights / weights.sum()


def left_out_trials(music: Styles, looks: Sequence[Styles]) -> pd.DataFrame:
    """For each video: its own strongest style, and the first that the others suggest for its music, if any."""
    rows = []
    for styles in looks:
        shares, tags = styles.parts(styles.by_video()).align(music.by_video(), "inner", axis=0)
        if len(tags) <= FEWEST_ASKED:
            continue
        reach = usual_distance(tags)
        for video, own in shares.idxmax(axis=1).items():
            weights = near_videos(tags.drop(video), tags.loc[video].to_numpy(), reach)
            suggested = (weights @ shares.loc[weights.index]).idxmax() if len(weights) else ""
            rows.append((styles.modality, video, own, suggested))
    return TRIALS.of(rows)
