from typelens.fonts.catalog import catalog_faces
from typelens.fonts.tables import FACES
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    FACES.write(job.output(), catalog_faces(job.font_folder, list(job.params.fonts), job.threads))
