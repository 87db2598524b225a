from typelens.config.schema import Categoriser
from typelens.curves import CURVE
from typelens.errors import noting_problems
from typelens.fonts.glyphs import read_glyphs
from typelens.fonts.tables import read_split_faces
from typelens.identify.categories import CATEGORISER, category_accuracy, train_categoriser
from typelens.identify.store import save_model
from typelens.training import Run
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    faces, settings = read_split_faces(job.input("catalog"), job.input("split")), job.settings(Categoriser)
    glyphs = read_glyphs(job.inputs("glyphs"), faces)
    vit, run = job.params.vit | {"size": glyphs.shape[-1]}, Run(job.seed, job.checkpoint, "training the categoriser")
    with noting_problems("the category classifier is left out") as notes:
        model, curve = train_categoriser(glyphs, faces, vit, settings, run)
        facts = {"categories": list(model.categories), "accuracy": category_accuracy(model, glyphs, faces)}
        save_model(CATEGORISER, job.output("model"), model, settings, **vit, **facts)
        CURVE.write(job.output("curve"), curve)
    if notes:
        CATEGORISER.write(job.output("model"), {}, **notes)
        CURVE.write(job.output("curve"), CURVE.of())
