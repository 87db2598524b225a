import json
import os
from pathlib import PurePath

from typelens.atomic import write_text
from typelens.report.page import build_report
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    videos = PurePath(os.path.relpath(job.places.videos or ".", job.output("page").parent))
    page, metrics = build_report(job.named_inputs(), job.params.config, job.places.is_demo, videos)
    write_text(job.output("page"), page)
    write_text(job.output("metrics"), json.dumps(metrics, indent=2) + "\n")
