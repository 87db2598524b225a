"""The report's section on each video's music (thesis, figure 4-9)."""

import matplotlib
import pandas as pd

from typelens.clock import minutes_and_seconds
from typelens.report.blocks import Artifacts, Branch, Heatmap, Heatmaps, Section, raster
from typelens.styles.tables import MUSIC_TAGS, TAGGRAM

SHOWN_TAGS = 10
CAPTION = (
    f"Each video's {SHOWN_TAGS} strongest tags, for every 3 s. Likelihood runs from 0 in dark violet, through green, "
    "to 1 in yellow; silence is blank."
)


def add_taggrams(branch: Branch, artifacts: Artifacts, videos: pd.DataFrame) -> None:
    """`videos` is indexed by place among the project's videos."""
    maps = []
    for video in videos.itertuples():
        if (taggram := TAGGRAM.read(artifacts["taggrams"][video.Index])).empty:
            continue
        tags = taggram[list(MUSIC_TAGS)].mean().nlargest(SHOWN_TAGS).index.tolist()
        pixels = matplotlib.colormaps["viridis"](taggram[tags].to_numpy().T, bytes=True)
        ticks = [minutes_and_seconds(share * taggram["end"].max()) for share in (0, 0.5, 1)]
        maps.append(Heatmap(video.file, raster(pixels, f"The music tags of {video.file}"), tags, ticks))
    if maps:
        branch.sections.append(Section("Music", [Heatmaps(CAPTION, maps)]))
