from typelens.errors import noting_problems
from typelens.styles.tables import TAGGRAM
from typelens.styles.taggram import tag_music
from typelens.weights import MUSICNN, fetch
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    fetch(MUSICNN)  # outside the block below: missing weights are no fault of this video
    taggram = TAGGRAM.of()
    with noting_problems(f"no music for {job.video_name}") as notes:
        taggram = tag_music(job.video, job.threads)
    TAGGRAM.write(job.output(), taggram, **notes)
