import json
import os
from pathlib import PurePath

from typelens.atomic import write_text
from typelens.report.files import write_files
from typelens.report.page import build_report
from typelens.report.plots import write_plots
from typelens.report.provenance import provenance
from typelens.workflow.job import Job, rule_script
from typelens.workflow.outdated import OUTDATED_REPORT
from typelens.workflow.pins import pins


@rule_script
def main(job: Job) -> None:
    artifacts, made_from = job.named_inputs(), provenance(pins(), job.params.inputs)
    videos = PurePath(os.path.relpath(job.places.videos or ".", job.output("page").parent))
    report = build_report(artifacts, job.params.config, made_from, job.places.is_demo, videos)
    write_files(job.output("figures"), report.sections)
    write_plots(job.output("plots"), artifacts, report.metrics)
    write_text(job.output("metrics"), json.dumps(report.metrics, indent=2) + "\n")
    write_text(job.output("page"), report.page)
    OUTDATED_REPORT.unlink(missing_ok=True)
