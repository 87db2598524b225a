"""Paired differences between generators, with intervals over families."""

from collections.abc import Mapping

import pandas as pd

from typelens.generate.tables import CONTRASTS, METRICS, NEAREST
from typelens.intervals import grouped_interval

CONTROLS = ("edge_weighted", "shuffled_weighted")


def contrast_generators(scores: Mapping[str, pd.DataFrame], families: pd.Series) -> pd.DataFrame:
    """`scores` are by generator, as MODEL-LOSS, and `families` by face."""
    glyphs = {name: own.set_index(["face", "letter"])[list(METRICS)].astype(float) for name, own in scores.items()}
    rows = []
    for name in scores:
        for other in (other for other in _rivals(name) if other in scores and other != name):
            for metric, column in (glyphs[name] - glyphs[other]).dropna(axis=1, how="all").items():
                differences = column.dropna()
                groups = families[differences.index.get_level_values("face")].to_numpy()
                rows.append(
                    (name, other, metric, differences.mean(), *grouped_interval(differences.to_numpy(), groups))
                )
    return CONTRASTS.of(rows)


def _rivals(name: str) -> list[str]:
    """Each loss meets plain L1, the thesis's loss also meets its controls, and all meet the copied face."""
    model, _, loss = name.partition("-")
    losses = ("l1", *CONTROLS) if loss == "style_weighted" else ("l1",)
    return [*(f"{model}-{other}" for other in losses), NEAREST]
