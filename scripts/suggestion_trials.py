from typelens.styles.tables import WINDOWS
from typelens.trends.neighbours import SUGGESTED, Styles, left_out_trials
from typelens.trends.tables import TRIALS
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    windows = WINDOWS.read(job.input("windows"))
    music, *looks = (Styles.read(modality, job.input(modality), windows) for modality in ("music", *SUGGESTED))
    TRIALS.write(job.output(), left_out_trials(music, looks))
