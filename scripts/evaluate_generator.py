from typelens.config.schema import GeneratorScores
from typelens.fonts.glyphs import read_glyphs, stack_faces
from typelens.generate.evaluate import score_glyphs
from typelens.generate.tables import GENERATED, GLYPH_SCORES
from typelens.identify.tables import ATTENTION
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    generated = GENERATED.read(job.input("generated"))
    glyphs = read_glyphs(job.inputs("glyphs"), generated)
    attention = stack_faces(ATTENTION.read(job.input("attention")), generated["face"])
    scores = score_glyphs(generated, glyphs, attention, job.settings(GeneratorScores).lpips_letters)
    GLYPH_SCORES.write(job.output(), scores)
