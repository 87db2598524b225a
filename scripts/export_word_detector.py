from typelens.ocr.formats import WORD_NET
from typelens.ocr.word_export import export_word_net
from typelens.synth.lettering import case_of
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    case = case_of(job.font_folder, job.input("catalog"), job.input("split"))
    export_word_net(job.output(), *WORD_NET.read(job.input("model")), case, job.seed)
