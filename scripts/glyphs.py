from typelens.config.schema import Glyphs
from typelens.fonts.glyphs import render_glyphs
from typelens.fonts.tables import FACES, GLYPHS
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    GLYPHS.write(job.output(), render_glyphs(job.font_folder, FACES.read(job.input("faces")), job.settings(Glyphs)))
