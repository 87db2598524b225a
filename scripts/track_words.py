from typelens.config.schema import Tracking
from typelens.errors import noting_problems
from typelens.folders import corrections_beside
from typelens.tracking.corrections import correct, read_corrections
from typelens.tracking.following import follow_words
from typelens.tracking.tables import CANDIDATES, FRAMES, MATCHES, SIGHTINGS
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    matches, candidates = MATCHES.read(job.input("matches")), CANDIDATES.read(job.input("candidates"))
    followed = follow_words(matches, candidates, FRAMES.read(job.input("frames")), job.settings(Tracking))
    sightings = SIGHTINGS.of()
    with noting_problems(job.video_name) as notes:
        sightings = correct(followed, matches, read_corrections(corrections_beside(job.video)))
    SIGHTINGS.write(job.output(), sightings, **notes)
