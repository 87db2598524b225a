from typelens.config.schema import Estimator
from typelens.curves import CURVE
from typelens.styles.estimator import ESTIMATOR
from typelens.styles.estimator_training import score_estimator, train_estimator
from typelens.synth.words import WORDS
from typelens.training import Run, weights_of
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    words, settings = WORDS.read(job.input("words")), job.settings(Estimator)
    model, curve = train_estimator(words, settings, Run(job.seed, job.checkpoint, "training the style estimator"))
    card = score_estimator(model, words, job.seed)
    ESTIMATOR.write(job.output("model"), weights_of(model), **settings.model_dump(), **card)
    CURVE.write(job.output("curve"), curve)
