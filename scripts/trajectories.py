from typelens.config.schema import Motion
from typelens.styles.tables import TRAJECTORIES
from typelens.styles.trajectories import trace_words
from typelens.tracking.tables import TRACKS, VIDEOS
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    videos, tracks = VIDEOS.read(job.input("coverage")).query("status == 'ok'"), job.by_video("tracks")
    size = job.settings(Motion).word_height
    traced = (trace_words(v.video, TRACKS.read(tracks[v.video]), v.height, size) for v in videos.itertuples())
    TRAJECTORIES.write(job.output(), TRAJECTORIES.of(row for rows in traced for row in rows))
