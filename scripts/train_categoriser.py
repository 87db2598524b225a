from typelens.config.schema import Categoriser
from typelens.curves import CURVE
from typelens.errors import noting_problems
from typelens.fonts.glyphs import read_glyphs
from typelens.fonts.tables import read_split_faces
from typelens.identify.categories import CATEGORISER, category_accuracy, train_categoriser, trained_categories
from typelens.identify.store import save_model
from typelens.training import Run
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    faces, settings = read_split_faces(job.input("catalog"), job.input("split")), job.settings(Categoriser)
    with noting_problems("the category classifier is left out") as notes:
        categories = trained_categories(faces)
    if notes:
        CATEGORISER.write(job.output("model"), {}, **notes)
        CURVE.write(job.output("curve"), CURVE.of())
        return
    glyphs = read_glyphs(job.inputs("glyphs"), faces)
    network = job.params.vit | {"size": glyphs.shape[-1], "categories": categories}
    run = Run(job.seed, job.checkpoint, "training the category classifier")
    model, curve = train_categoriser(glyphs, faces, network, settings, run)
    accuracy = category_accuracy(model, glyphs, faces)
    save_model(CATEGORISER, job.output("model"), model, settings, **network, accuracy=accuracy)
    CURVE.write(job.output("curve"), curve)
