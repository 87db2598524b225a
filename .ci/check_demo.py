"""Checks that the demo in a project folder ran from an installed package, and that its stages did their work."""

import json
import sys
from pathlib import Path

from typelens.layout import WORKFLOW

results = Path(sys.argv[1]) / "results"
metrics = json.loads((results / "metrics.json").read_text(encoding="utf-8"))
fonts, videos = metrics["fonts"], metrics["videos"]
print(json.dumps(metrics))
assert WORKFLOW.is_relative_to(Path(sys.prefix).resolve()), f"the workflow came from {WORKFLOW}"
assert not list(WORKFLOW.rglob("*.log")), "stray files were packaged"
assert fonts["refused"] == 0
assert fonts["identification_accuracy"] > 0.75
assert all(scores["iou"] > 0.35 for scores in fonts["generation"].values())
assert videos["words_found"] > 0.95 * videos["words"]
assert "Its videos are synthetic" in (results / "report.html").read_text(encoding="utf-8")
