from typelens.folders import metadata_files
from typelens.fonts.catalog import warn_of_refusals
from typelens.fonts.labels import label_faces
from typelens.fonts.tables import CATALOG, FACES
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    faces = FACES.read_all(job.inputs("faces"))
    catalog = label_faces(faces, job.places.labels, metadata_files(job.font_folder, faces["file"]))
    warn_of_refusals(catalog)
    CATALOG.write(job.output(), catalog)
