from typelens.fonts.glyphs import read_glyphs
from typelens.fonts.tables import read_split_faces
from typelens.identify.categories import load_categoriser
from typelens.identify.comparisons import compare_models
from typelens.identify.store import load_identifier, load_resnet_identifier
from typelens.identify.tables import COMPARED
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    faces = read_split_faces(job.input("catalog"), job.input("split")).query("split == 'test'").reset_index()
    identifier = load_identifier(job.input("identifier"))[0]
    categoriser, categoriser_notes = load_categoriser(job.input("categoriser"))
    resnet, resnet_notes = load_resnet_identifier(job.input("resnet"))
    glyphs = read_glyphs(job.inputs("glyphs"), faces)
    rows, silhouettes = compare_models(identifier, categoriser, resnet, glyphs, faces, job.seed)
    COMPARED.write(job.output(), rows, silhouettes=silhouettes, categoriser=categoriser_notes, resnet=resnet_notes)
