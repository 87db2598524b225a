from typelens.complete.export import export_completer
from typelens.complete.formats import COMPLETER_NET
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    export_completer(job.output(), *COMPLETER_NET.read(job.input("model")))
