from typelens.fonts.glyphs import read_glyphs
from typelens.fonts.tables import SPLIT
from typelens.identify.hiding import hiding_test
from typelens.identify.store import load_identifier
from typelens.identify.tables import ATTENTION, HIDING, PAIR_SCORES
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    split, scores = SPLIT.read(job.input("split")), job.input("scores")
    glyphs, maps = read_glyphs(job.inputs("glyphs"), split), read_glyphs([job.input("attention")], split, ATTENTION)
    model, threshold = load_identifier(job.input("model"))[0], PAIR_SCORES.notes(scores)["threshold"]
    HIDING.write(job.output(), hiding_test(model, glyphs, maps, split, PAIR_SCORES.read(scores), threshold))
