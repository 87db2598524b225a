from typelens.config.schema import Words
from typelens.fonts.labels import read_tags
from typelens.fonts.tables import read_split_faces
from typelens.styles.font_classes import CLASSED_FACES, classify_faces
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    faces = read_split_faces(job.input("catalog"), job.input("split"))
    CLASSED_FACES.write(job.output(), classify_faces(faces, read_tags(job.places.tags), job.settings(Words).classes))
