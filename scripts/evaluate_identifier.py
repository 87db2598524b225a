from typelens.fonts.glyphs import stack_faces
from typelens.fonts.tables import GLYPHS, PAIRS, SPLIT
from typelens.identify.evaluate import evaluate_identifier
from typelens.identify.models import load_identifier
from typelens.identify.tables import PAIR_SCORES
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    split = SPLIT.read(job.input("split"))
    glyphs = stack_faces(GLYPHS.read_all(job.inputs("glyphs")), split["face"])
    scores, summary = evaluate_identifier(load_identifier(job.input("model")), glyphs, PAIRS.read(job.input("pairs")))
    PAIR_SCORES.write(job.output(), scores, **summary)
