from typelens.config.schema import Garfinkiel
from typelens.encoder.model import FontEncoder
from typelens.errors import noting_problems
from typelens.fonts.tables import read_split_faces
from typelens.latent.characters import candidates
from typelens.latent.experiment import run_garfinkiel
from typelens.latent.tables import TABLES
from typelens.layout import SHIPPED_ENCODER
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    faces, encoder = read_split_faces(job.input("catalog"), job.input("split")), FontEncoder(SHIPPED_ENCODER)
    settings = job.settings(Garfinkiel)
    with noting_problems("Garfinkiel's experiment is left out") as notes:
        faces = candidates(faces, settings, encoder.families)
    results = {} if notes else run_garfinkiel(job.font_folder, faces, encoder, settings, job.seed)
    for name, table in TABLES.items():
        table.write(job.output(name), results.get(name, table.of()), **notes)
