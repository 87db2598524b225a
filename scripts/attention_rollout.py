from typelens.fonts.glyphs import stack_faces
from typelens.fonts.tables import GLYPHS, SPLIT
from typelens.identify.models import load_identifier
from typelens.identify.rollout import style_awareness
from typelens.identify.tables import ATTENTION
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    split = SPLIT.read(job.input("split"))
    glyphs = stack_faces(GLYPHS.read_all(job.inputs("glyphs")), split["face"])
    maps = style_awareness(load_identifier(job.input("model")), glyphs)
    ATTENTION.write(job.output(), ATTENTION.of(zip(split["face"], map(bytes, maps), strict=True)))
