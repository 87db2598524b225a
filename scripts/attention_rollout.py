from typelens.fonts.glyphs import read_glyphs
from typelens.fonts.tables import SPLIT
from typelens.identify.rollout import style_awareness
from typelens.identify.store import load_identifier
from typelens.identify.tables import ATTENTION
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    split = SPLIT.read(job.input("split"))
    glyphs = read_glyphs(job.inputs("glyphs"), split)
    maps = style_awareness(load_identifier(job.input("model"))[0], glyphs)
    ATTENTION.write(job.output(), ATTENTION.of(zip(split["face"], map(bytes, maps), strict=True)))
