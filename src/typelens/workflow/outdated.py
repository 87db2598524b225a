"""Keeps an old report from passing for the current one."""

import shutil
from pathlib import Path
from typing import Any

OUTDATED_REPORT = Path("results/report.outdated.html")


def set_aside_outdated_report(workflow: Any) -> None:
    """Before the first job, if the run will change what the report rests on. It may then fail, or stop short."""
    outputs = workflow.get_rule("report").output
    if workflow.touch or not Path(outputs.page).exists():
        return
    changing = {str(path) for job in workflow.dag.needrun_jobs() for path in job.output}
    if outputs.page in changing or changing & workflow.persistence.sources(outputs.page):
        Path(outputs.page).replace(OUTDATED_REPORT)
        Path(outputs.metrics).unlink(missing_ok=True)
        for folder in (outputs.figures, outputs.plots):
            shutil.rmtree(folder, ignore_errors=True)
