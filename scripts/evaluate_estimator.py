import logging

from typelens.styles.estimator import FontEstimator
from typelens.styles.estimator_testing import score_estimators
from typelens.styles.tables import ESTIMATOR_SCORES, TEST_WORDS
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    scores = score_estimators(map(FontEstimator, job.inputs("models")), TEST_WORDS.read(job.input("words")))
    ESTIMATOR_SCORES.write(job.output(), scores)
    means = scores.groupby(["network", "task"])["recall"].mean().round(3).unstack()
    logging.getLogger("typelens").warning("recall:\n%s\nmeans:\n%s", scores.round(3).to_string(index=False), means)
