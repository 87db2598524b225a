from typelens.config.schema import Tracking
from typelens.tracking.following import follow_words
from typelens.tracking.tables import DETECTIONS, FRAMES, MATCHES, SIGHTINGS
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    detections, frames = DETECTIONS.read(job.input("detections")), FRAMES.read(job.input("frames"))
    sightings = follow_words(MATCHES.read(job.input("matches")), detections, frames, job.settings(Tracking))
    SIGHTINGS.write(job.output(), sightings)
