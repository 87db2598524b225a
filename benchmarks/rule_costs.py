"""Prints each rule's time and peak memory, from a finished project's logs. Usage: rule_costs.py PROJECT_DIR."""

import re
import sys
from pathlib import Path

import pandas as pd


def main(project: Path) -> None:
    logs = project / "logs"
    jobs = pd.DataFrame(
        {
            "rule": path.relative_to(logs).parts[0].removesuffix(".tsv"),
            "s": pd.read_csv(path, sep="\t")["s"].iloc[0],
            "mb": int(re.findall(r"Peak memory: (\d+)", path.with_suffix(".log").read_text(encoding="utf-8"))[-1]),
        }
        for path in logs.rglob("*.tsv")
    )
    print("| Rule | Jobs | Seconds, all jobs | Seconds, longest | Peak MB |\n|---|--:|--:|--:|--:|")
    for rule, own in sorted(jobs.groupby("rule"), key=lambda named: -named[1]["s"].sum()):
        print(f"| `{rule}` | {len(own)} | {own['s'].sum():.1f} | {own['s'].max():.1f} | {own['mb'].max():.0f} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
