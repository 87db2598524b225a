import json
from dataclasses import asdict

from typelens.atomic import write_text
from typelens.weights import MUSICNN, fetch
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    fetch(MUSICNN)
    write_text(job.output(), json.dumps(asdict(MUSICNN), indent=2))
