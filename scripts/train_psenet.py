from typelens.config.schema import Psenet
from typelens.curves import CURVE
from typelens.ocr.formats import PSENET
from typelens.ocr.psenet_training import train_psenet
from typelens.synth.lettering import case_of
from typelens.training import Run, weights_of
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    case, settings = case_of(job.font_folder, job.input("catalog"), job.input("split")), job.settings(Psenet)
    model, curve = train_psenet(case, settings, Run(job.seed, job.checkpoint, "training PSENet"))
    PSENET.write(job.output("model"), weights_of(model, half=True), **settings.model_dump(), families=case.families)
    CURVE.write(job.output("curve"), curve)
