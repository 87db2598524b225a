from typelens.fonts.tables import GLYPHS
from typelens.generate.evaluate import score_glyphs
from typelens.generate.tables import GENERATED, GLYPH_SCORES
from typelens.identify.tables import ATTENTION
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    generated, attention = GENERATED.read(job.input("generated")), ATTENTION.read(job.input("attention"))
    scores = score_glyphs(generated, GLYPHS.read_all(job.inputs("glyphs")), attention)
    GLYPH_SCORES.write(job.output(), scores, loss=job.wildcards.loss)
