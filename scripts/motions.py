from typelens.config.schema import Motion
from typelens.styles.motions import find_motions
from typelens.styles.tables import MOTIONS, TRAJECTORIES, WORD_MOTIONS
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    motions, words = find_motions(TRAJECTORIES.read(job.input("trajectories")), job.settings(Motion), job.seed)
    MOTIONS.write(job.output("motions"), motions)
    WORD_MOTIONS.write(job.output("words"), words)
