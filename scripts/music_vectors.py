from typelens.styles.tables import MUSIC_TAGS, TAGGRAM, VECTORS, WINDOWS
from typelens.styles.vectors import music_vectors
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    taggrams = {video: TAGGRAM.read(path) for video, path in job.by_video("taggram").items()}
    VECTORS.write(job.output(), music_vectors(WINDOWS.read(job.input("windows")), taggrams), dimensions=MUSIC_TAGS)
