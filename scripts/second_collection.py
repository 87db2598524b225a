from typelens.fonts.catalog import catalog_faces, warn_of_refusals
from typelens.fonts.glyphs import render_binary_glyphs
from typelens.fonts.tables import BINARY_GLYPHS
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    folder = job.places.second_fonts
    assert folder
    warn_of_refusals(faces := catalog_faces(folder, list(job.params.fonts), job.threads))
    BINARY_GLYPHS.write(job.output(), render_binary_glyphs(folder, faces, job.params.size))
