from typelens.config.schema import Windows
from typelens.styles.tables import TRAJECTORIES, WINDOWS
from typelens.styles.windows import make_windows
from typelens.tracking.tables import VIDEOS
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    videos, trajectories = VIDEOS.read(job.input("coverage")), TRAJECTORIES.read(job.input("trajectories"))
    WINDOWS.write(job.output(), make_windows(videos, trajectories, job.settings(Windows)))
