from typelens.tracking.interpolation import interpolate_tracks
from typelens.tracking.tables import FRAMES, SIGHTINGS, TRACKS
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    tracks = interpolate_tracks(SIGHTINGS.read(job.input("sightings")), FRAMES.read(job.input("frames")))
    TRACKS.write(job.output(), tracks)
