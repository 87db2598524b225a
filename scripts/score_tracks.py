from typelens.config.schema import Evaluation
from typelens.errors import noting_problems
from typelens.folders import truth_files
from typelens.tracking.evaluation import STEPS, count_boxes
from typelens.tracking.tables import FRAMES, MATCHES, SIGHTINGS, TRACK_SCORES, TRACKS
from typelens.tracking.truth import read_truth
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    steps = MATCHES.read(job.input("matches")), SIGHTINGS.read(job.input("sightings")), TRACKS.read(job.input("tracks"))
    facts, rows = FRAMES.notes(job.input("frames")), []
    with noting_problems(job.video_name) as notes:
        size = facts.get("width", 1), facts.get("height", 1)
        truth = read_truth(truth_files(job.video, job.places.truth), size, job.settings(Evaluation).first_frame)
        rows = [(step, *count_boxes(found, *truth)) for step, found in zip(STEPS, steps, strict=True)]
    TRACK_SCORES.write(job.output(), TRACK_SCORES.of(rows), **notes)
