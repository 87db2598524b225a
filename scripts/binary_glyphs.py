from typelens.fonts.glyphs import render_binary_glyphs
from typelens.fonts.tables import BINARY_GLYPHS, FACES
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    faces = FACES.read(job.input("faces"))
    BINARY_GLYPHS.write(job.output(), render_binary_glyphs(job.font_folder, faces, job.params.size))
