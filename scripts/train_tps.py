from typelens.config.schema import Tps
from typelens.curves import CURVE
from typelens.ocr.formats import TPS
from typelens.ocr.tps_training import train_tps
from typelens.synth.lettering import case_of
from typelens.training import Run, weights_of
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    case, settings = case_of(job.font_folder, job.input("catalog"), job.input("split")), job.settings(Tps)
    model, curve = train_tps(case, settings, Run(job.seed, job.checkpoint, "training TPS"))
    TPS.write(job.output("model"), weights_of(model, half=True), **settings.model_dump(), families=case.families)
    CURVE.write(job.output("curve"), curve)
