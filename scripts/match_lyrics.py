from typelens.config.schema import Matching
from typelens.errors import noting_problems
from typelens.folders import lyrics_beside
from typelens.tracking.lyrics import read_lyrics
from typelens.tracking.matching import match_lyrics
from typelens.tracking.tables import DETECTIONS, FRAMES, MATCHES
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    detections, frames = DETECTIONS.read(job.input("detections")), FRAMES.read(job.input("frames"))
    matches = MATCHES.of()
    with noting_problems(job.video_name) as notes:
        matches = match_lyrics(read_lyrics(lyrics_beside(job.video)), detections, frames, job.settings(Matching))
    MATCHES.write(job.output(), matches, **notes)
