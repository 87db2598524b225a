"""The faces of a collection that resemble the lettering of some videos."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import softmax

from typelens.encoder.tiles import coverage
from typelens.media.jpeg import decoded
from typelens.media.pictures import principal_grey
from typelens.search.similar import FontIndex
from typelens.tracking.tables import SIGHTINGS

WORDS = 24  # of a video
VOTED = 24  # families whose votes are kept, of each word
LONG_ENOUGH = 5  # letters: a longer word shows no more of its font
TEMPERATURE = 0.05  # of the cosines: how sharply a video's vote goes to its best match


def lookalikes(index: FontIndex, sightings: Mapping[str, Path], weights: pd.Series) -> pd.DataFrame:
    """A row a family, best first: its best face, its `score` in votes, and the `video` and `time` that it is most like.

    Each video shares its weight among its words, and each word among the families.
    """
    families, rows = index.faces["family"], []
    for video, weight in weights.items():
        words = SIGHTINGS.read(sightings[video]).dropna(subset="crop")
        words = words.assign(quality=words["score"] * words["word"].str.len().clip(upper=LONG_ENOUGH))
        words = words.sort_values("quality", ascending=False, kind="stable").drop_duplicates("track_id").head(WORDS)
        for word in words.itertuples():
            likeness = pd.Series(index.likeness(coverage(principal_grey(decoded(word.crop)))))
            best = likeness.groupby(families).idxmax().to_numpy()
            votes = softmax(likeness[best].to_numpy() / TEMPERATURE) * weight / len(words)
            voted = {"face": best, "score": votes, "likeness": likeness[best].to_numpy()}
            rows.append(pd.DataFrame(voted).nlargest(VOTED, "score").assign(video=video, time=word.time))
    if not rows:
        return pd.DataFrame()
    found = pd.concat(rows, ignore_index=True)
    found = found.join(index.faces[["file", "family", "style"]], on="face")
    closest = found.loc[found.groupby("family")["score"].idxmax()].set_index("family")
    ranked = closest.assign(score=found.groupby("family")["score"].sum().astype(np.float64))
    return ranked.sort_values("score", ascending=False, kind="stable").reset_index()
