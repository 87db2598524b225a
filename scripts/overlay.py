from typelens.tracking.overlay import write_overlay
from typelens.tracking.tables import FRAMES, TRACKS
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    if (frames := FRAMES.read(job.input("frames"))).empty:
        job.output().touch()  # the video does not decode, which detect_words has reported
    else:
        write_overlay(job.video, TRACKS.read(job.input("tracks")), frames, job.output())
