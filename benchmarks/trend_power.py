"""How often the trend stages find a planted link, and how often they find one that is not there.

Usage: trend_power.py [COLLECTIONS]. All data is simulated: style vectors, which go through k-means with k = 10 and
the tests as in the workflow. Each video has one style in each modality, so its windows are alike.
"""

import sys

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from scipy.stats import hypergeom

from typelens.config.schema import Significance, Trends
from typelens.styles.tables import MODALITIES, VECTORS
from typelens.trends.cooccurrence import count_cooccurrence, label_windows
from typelens.trends.findings import find_links
from typelens.trends.groups import group_types
from typelens.trends.style_types import find_types

SIZE = 12  # dimensions of a vector
VIDEO_NOISE, WINDOW_NOISE = 0.08, 0.03  # styles lie 1.4 apart
LINKED = 0.7


def collection(videos: int, styles: int, plan: str, seed: int) -> dict[str, bool]:
    """`follows`: in 70% of the videos the font's style is the music's. The others' styles are left to chance.

    `pair`: 70% have the first style of both, and the others have neither. `loose pair`: the others may have either.
    """
    rng = np.random.default_rng([seed, videos, styles])
    own = {modality: rng.integers(styles, size=videos) for modality in MODALITIES}
    linked = rng.permutation(videos) < LINKED * videos
    if plan == "follows":
        own["font"][linked] = own["music"][linked]
    if plan == "pair":
        own["font"], own["music"] = rng.integers(1, styles, (2, videos))
    if plan.endswith("pair"):
        own["font"][linked] = own["music"][linked] = 0
    video = np.repeat(range(videos), rng.integers(15, 50, videos))
    windows, names = pd.DataFrame({"window": range(len(video)), "video": video}), list(map(str, range(SIZE)))
    types = {}
    for modality in MODALITIES:
        centres = np.eye(SIZE)[own[modality]] + rng.normal(0, VIDEO_NOISE, (videos, SIZE))
        drift = np.cumsum(rng.normal(0, WINDOW_NOISE / 6**0.5, (len(video) + 6, SIZE)), 0)  # windows overlap by 5/6
        vectors = VECTORS.of(enumerate((centres[video] + drift[6:] - drift[:-6]).astype(np.float32)))
        types[modality] = find_types(modality, vectors, names, Trends().k, seed)
    labelled = label_windows(types, windows)
    links, findings = find_links(
        labelled, {m: group_types(m, types[m], names) for m in MODALITIES}, Significance(), seed
    )
    font, music = (types[m].set_index("type")["centre"].map(np.argmax) for m in ("font", "music"))
    about = "row_modality == 'font' and column_modality == 'music'"
    return {
        "any finding": len(findings) > 0,
        "any matrix linked": (links["status"] == "linked").any(),
        "planted matrix linked": (links.query(about)["status"] == "linked").all(),
        "planted pairing found": any(
            set(font[found.rows]) == set(music[found.columns]) for found in findings.query(about).itertuples()
        ),
        "naive test": naive(count_cooccurrence(labelled)),
    }


def naive(cells: pd.DataFrame) -> bool:
    """Fisher's test of each cell with Bonferroni's correction, as if the windows were independent."""
    pair = ["row_modality", "column_modality"]
    total, row, column = (cells.groupby(pair + side)["windows"].transform("sum") for side in ([], ["row"], ["column"]))
    return hypergeom.sf(cells["windows"] - 1, total, row, column).min() <= Significance().alpha / len(cells)


def main(count: int) -> None:
    cases = [(videos, styles, "none", count) for videos, styles in ((12, 2), (30, 4), (30, 10), (100, 6))]
    cases += [(30, styles, "follows", count // 2) for styles in (2, 3, 4, 6, 10)]
    cases += [(30, 4, plan, count // 2) for plan in ("pair", "loose pair")]
    for videos, styles, plan, seeds in cases:
        rates = pd.DataFrame(Parallel(-1)(delayed(collection)(videos, styles, plan, s) for s in range(seeds))).mean()
        shown = rates[rates.index.str.startswith("planted") == (plan != "none")]
        figures = ", ".join(f"{name} {rate:.1%}" for name, rate in shown.items())
        print(f"link: {plan}; {videos} videos, {styles} styles, {seeds} seeds: {figures}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
