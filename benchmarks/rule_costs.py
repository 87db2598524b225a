"""Prints each rule's time and peak memory, from a finished project's logs. Usage: rule_costs.py PROJECT_DIR."""

import re
import sys
from pathlib import Path

import pandas as pd


def rule_costs(project: Path) -> pd.DataFrame:
    logs = project / "logs"
    jobs = pd.DataFrame(
        {
            "rule": path.relative_to(logs).parts[0].removesuffix(".tsv"),
            "s": pd.read_csv(path, sep="\t")["s"].iloc[0],
            "mb": int(re.findall(r"Peak memory: (\d+)", path.with_suffix(".log").read_text(encoding="utf-8"))[-1]),
        }
        for path in logs.rglob("*.tsv")
    )
    costs = jobs.groupby("rule").agg(jobs=("s", "size"), total=("s", "sum"), longest=("s", "max"), mb=("mb", "max"))
    return costs.sort_values("total", ascending=False)


def main(project: Path) -> None:
    print("| Rule | Jobs | Seconds, all jobs | Seconds, longest | Peak MB |\n|---|--:|--:|--:|--:|")
    for rule, jobs, total, longest, megabytes in rule_costs(project).itertuples():
        print(f"| `{rule}` | {jobs} | {total:.1f} | {longest:.1f} | {megabytes} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
