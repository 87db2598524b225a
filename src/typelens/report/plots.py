"""The tables that `dvc plots` draws."""

from pathlib import Path
from typing import Any

import pandas as pd

from typelens.curves import CURVE
from typelens.export import export
from typelens.report.blocks import Artifacts

CURVES = ("identifier_curve", "generator_curves", "comparison_curves", "fold_curves")
SHARES = r"(_accuracy|tracking_f|\.iou|\.ssim|\.mean)$|\.comparisons\."  # metrics from 0 to 1, where more is better


def write_plots(folder: Path, artifacts: Artifacts, metrics: dict[str, Any]) -> None:
    flat = pd.json_normalize(metrics).iloc[0].filter(regex=SHARES)
    export(pd.DataFrame({"score": flat.index, "value": flat.to_numpy(float)}), folder / "scores.csv")
    (folder / "curves").mkdir(exist_ok=True)
    for path in (path for key in CURVES for path in artifacts.get(key, ())):
        if len(curve := CURVE.read(path)):
            export(curve, folder / "curves" / f"{'-'.join(path.parts[2:-1])}.csv")
