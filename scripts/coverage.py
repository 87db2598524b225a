from typelens.tracking.coverage import summarise, warn_of_doubts
from typelens.tracking.tables import FRAMES, MATCHES, SIGHTINGS, VIDEOS
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    frames, matches, sightings = map(job.by_video, ("frames", "matches", "sightings"))
    rows = []
    for video, file in job.params.files.items():
        # The earliest stage's problem is the cause, so its notes go last.
        notes = SIGHTINGS.notes(sightings[video]) | MATCHES.notes(matches[video]) | FRAMES.notes(frames[video])
        summary = summarise(notes, MATCHES.read(matches[video]), SIGHTINGS.read(sightings[video]))
        warn_of_doubts(file, summary)
        rows.append({"video": video, "file": file, **summary})
    VIDEOS.write(job.output(), VIDEOS.of(rows))
