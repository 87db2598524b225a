from typelens.fonts.pairs import make_pairs
from typelens.fonts.tables import PAIRS, SPLIT
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    PAIRS.write(job.output(), make_pairs(SPLIT.read(job.input("split")), job.seed))
