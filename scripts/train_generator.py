from typelens.config.schema import Generator
from typelens.curves import CURVE
from typelens.fonts.glyphs import read_glyphs, stack_faces
from typelens.fonts.tables import SPLIT
from typelens.generate.models import GENERATOR, Recipe
from typelens.generate.train import train_generator
from typelens.identify.tables import ATTENTION
from typelens.training import Run, weights_of
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    faces, settings = SPLIT.read(job.input("split")).query("split == 'train'"), job.settings(Generator)
    glyphs = read_glyphs(job.inputs("glyphs"), faces)
    attention = stack_faces(ATTENTION.read(job.input("attention")), faces["face"])
    recipe = Recipe(**job.wildcards, references=settings.references, **job.params.stage["settings"])
    run = Run(job.seed, job.checkpoint, f"training {recipe.model} ({recipe.loss})")
    model, curve = train_generator(glyphs, attention, recipe, settings, run)
    GENERATOR.write(job.output("model"), weights_of(model), **recipe.model_dump())
    CURVE.write(job.output("curve"), curve)
