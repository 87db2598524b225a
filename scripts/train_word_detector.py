from typelens.config.schema import WordDetector
from typelens.curves import CURVE
from typelens.ocr.formats import WORD_NET
from typelens.ocr.word_training import train_word_net
from typelens.synth.lettering import case_of
from typelens.training import Run, weights_of
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    case, settings = (
        case_of(job.font_folder, job.input("catalog"), job.input("split")),
        job.settings(WordDetector),
    )
    model, curve = train_word_net(case, settings, Run(job.seed, job.checkpoint, "training the word detector"))
    WORD_NET.write(job.output("model"), weights_of(model), **settings.model_dump(), families=case.families)
    CURVE.write(job.output("curve"), curve)
