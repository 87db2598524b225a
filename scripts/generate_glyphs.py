from typelens.fonts.glyphs import read_glyphs
from typelens.fonts.tables import SPLIT
from typelens.generate.models import load_generator
from typelens.generate.references import complete_faces
from typelens.generate.tables import GENERATED
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    faces = SPLIT.read(job.input("split")).query("split == 'test'")
    glyphs, (model, recipe) = read_glyphs(job.inputs("glyphs"), faces), load_generator(job.input("model"))
    GENERATED.write(
        job.output(), complete_faces(model.alphabet, list(faces["face"]), glyphs, recipe.references, job.seed)
    )
