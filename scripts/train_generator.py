from typelens.config.schema import Generator
from typelens.curves import CURVE
from typelens.fonts.glyphs import stack_faces
from typelens.fonts.tables import GLYPHS, SPLIT
from typelens.generate.models import GENERATOR
from typelens.generate.train import train_generator
from typelens.identify.tables import ATTENTION
from typelens.training import Run, weights_of
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    faces = SPLIT.read(job.input("split")).query("split == 'train'")["face"]
    glyphs = stack_faces(GLYPHS.read_all(job.inputs("glyphs")), faces)
    attention = stack_faces(ATTENTION.read(job.input("attention")), faces)
    settings, loss = job.settings(Generator), job.wildcards.loss
    run = Run(job.seed, job.checkpoint, f"training the generator ({loss})")
    model, curve = train_generator(glyphs, attention, loss, settings, run)
    GENERATOR.write(job.output("model"), weights_of(model), model=settings.model)
    CURVE.write(job.output("curve"), curve)
