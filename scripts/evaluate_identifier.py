from typelens.fonts.glyphs import read_glyphs
from typelens.fonts.tables import PAIRS, SPLIT
from typelens.identify.evaluate import evaluate_identifier
from typelens.identify.store import load_identifier
from typelens.identify.tables import PAIR_SCORES
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    split, (model, notes) = SPLIT.read(job.input("split")), load_identifier(job.input("model"))
    glyphs = read_glyphs(job.inputs("glyphs"), split)
    scores, summary = evaluate_identifier(model, glyphs, split, PAIRS.read(job.input("pairs")), job.seed)
    PAIR_SCORES.write(job.output(), scores, **summary, model=notes)
