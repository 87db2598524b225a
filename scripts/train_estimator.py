from typelens.config.schema import Estimator
from typelens.curves import CURVE
from typelens.styles.estimator_training import export_estimator, new_estimator, train_estimator
from typelens.styles.font_classes import CLASSED_FACES
from typelens.synth.words import WordSource
from typelens.training import Run
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    settings, network = job.settings(Estimator), job.wildcards.network
    words = WordSource(job.font_folder, CLASSED_FACES.read(job.input("faces")).query("not held_out"))
    model = new_estimator(network, words, settings, job.seed)
    curve = train_estimator(model, words, settings, Run(job.seed, job.checkpoint, "training the style estimator"))
    export_estimator(job.output("model"), model, words, settings.model_dump() | {"network": network}, job.seed)
    CURVE.write(job.output("curve"), curve)
