from typelens.config.schema import Matching
from typelens.errors import noting_problems
from typelens.folders import lyrics_beside
from typelens.tracking.candidates import word_candidates
from typelens.tracking.lyrics import read_lyrics
from typelens.tracking.matching import match_lyrics
from typelens.tracking.tables import CANDIDATES, DETECTIONS, FRAMES, MATCHES, READINGS
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    detections, readings = DETECTIONS.read(job.input("detections")), READINGS.read(job.input("readings"))
    frames, candidates, matches = FRAMES.read(job.input("frames")), CANDIDATES.of(), MATCHES.of()
    with noting_problems(job.video_name) as notes:
        lyrics = read_lyrics(lyrics_beside(job.video))
        candidates = word_candidates(lyrics.words, detections, readings)
        matches = match_lyrics(lyrics, candidates, frames, job.settings(Matching))
    CANDIDATES.write(job.output("candidates"), candidates)
    MATCHES.write(job.output("matches"), matches, **notes)
