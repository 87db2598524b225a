from typelens.config.schema import Identifier
from typelens.curves import CURVE
from typelens.fonts.glyphs import stack_faces
from typelens.fonts.tables import GLYPHS, PAIRS, SPLIT
from typelens.identify.models import save_identifier
from typelens.identify.train import train_identifier
from typelens.training import Run
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    split, settings = SPLIT.read(job.input("split")), job.settings(Identifier)
    glyphs = stack_faces(GLYPHS.read_all(job.inputs("glyphs")), split["face"])
    run = Run(job.seed, job.checkpoint, "training the identifier")
    model, curve = train_identifier(glyphs, PAIRS.read(job.input("pairs")), settings, run)
    save_identifier(job.output("model"), model, settings)
    CURVE.write(job.output("curve"), curve)
