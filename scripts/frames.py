from typelens.config.schema import Frames
from typelens.errors import noting_problems
from typelens.tracking.frames import index_frames
from typelens.tracking.tables import FRAMES
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    frames = FRAMES.of()
    with noting_problems(job.video_name) as notes:
        frames, facts = index_frames(job.video, job.settings(Frames))
        notes |= facts
    FRAMES.write(job.output(), frames, **notes)
