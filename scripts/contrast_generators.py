from typelens.fonts.tables import SPLIT
from typelens.generate.contrasts import contrast_generators
from typelens.generate.tables import CONTRASTS, GLYPH_SCORES
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    scores = {path.parent.name: GLYPH_SCORES.read(path) for path in job.inputs("scores")}
    families = SPLIT.read(job.input("split")).set_index("face")["superfamily"]
    CONTRASTS.write(job.output(), contrast_generators(scores, families))
