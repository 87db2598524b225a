from typelens.config.schema import Motion
from typelens.styles.tables import MOTIONS, VECTORS, WINDOWS, WORD_MOTIONS
from typelens.styles.vectors import motion_names, motion_vectors
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    names = motion_names(MOTIONS.read(job.input("motions")), job.settings(Motion))
    vectors = motion_vectors(WINDOWS.read(job.input("windows")), WORD_MOTIONS.read(job.input("words")), len(names))
    VECTORS.write(job.output(), vectors, dimensions=names)
