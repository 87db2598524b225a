from typelens.config.schema import Glyphs
from typelens.fonts.catalog import catalog_and_glyphs
from typelens.fonts.tables import FACES, GLYPHS
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    faces, glyphs = catalog_and_glyphs(job.font_folder, list(job.params.fonts), job.settings(Glyphs), job.threads)
    FACES.write(job.output("faces"), faces)
    GLYPHS.write(job.output("glyphs"), glyphs)
