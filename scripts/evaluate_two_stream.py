from typelens.fonts.glyphs import read_glyphs
from typelens.fonts.tables import BINARY_GLYPHS, SPLIT
from typelens.identify.tables import FOLD_SCORES
from typelens.identify.two_stream import evaluate_folds
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    split, second = SPLIT.read(job.input("split")), BINARY_GLYPHS.read_all(job.inputs("second"))
    glyphs = read_glyphs(job.inputs("glyphs"), split, BINARY_GLYPHS)
    scores, notes = evaluate_folds(job.inputs("models"), glyphs, split, second, job.seed)
    FOLD_SCORES.write(job.output(), scores, **notes)
