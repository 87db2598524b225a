from typelens.styles.tables import MODALITIES, MOTIONS, TRAJECTORIES, WINDOWS, WORD_MOTIONS
from typelens.tracking.tables import VIDEOS
from typelens.trends.examples import choose_moments, picture_moments
from typelens.trends.tables import EXAMPLES, FINDINGS, TYPES
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    named = WORD_MOTIONS.read(job.input("words")).merge(MOTIONS.read(job.input("motions"))[["motion", "name"]])
    words = TRAJECTORIES.read(job.input("trajectories")).merge(named, how="left")
    types = {modality: TYPES.read(job.input(modality)) for modality in MODALITIES}
    moments = choose_moments(WINDOWS.read(job.input("windows")), types, FINDINGS.read(job.input("findings")), words)
    files = {row.video: job.places.videos / row.file for row in VIDEOS.read(job.input("coverage")).itertuples()}
    EXAMPLES.write(job.output(), picture_moments(moments, files, job.by_video("sightings")))
