from typelens.tracking.coverage import summarise, warn_of_doubts
from typelens.tracking.tables import FRAMES, MATCHES, TRACKS, VIDEOS
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    frames, matches, tracks = map(job.by_video, ("frames", "matches", "tracks"))
    rows = []
    for video, file in job.params.files.items():
        notes = FRAMES.notes(frames[video]), MATCHES.notes(matches[video])
        summary = summarise(*notes, MATCHES.read(matches[video]), TRACKS.read(tracks[video]))
        warn_of_doubts(file, summary)
        rows.append({"video": video, "file": file, **summary})
    VIDEOS.write(job.output(), VIDEOS.of(rows))
