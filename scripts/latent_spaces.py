from typelens.config.schema import Garfinkiel
from typelens.encoder.model import FontEncoder
from typelens.errors import noting_problems
from typelens.fonts.tables import read_split_faces
from typelens.latent.experiment import run_garfinkiel
from typelens.latent.tables import TABLES
from typelens.layout import SHIPPED_ENCODER
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    faces, encoder = read_split_faces(job.input("catalog"), job.input("split")), FontEncoder(SHIPPED_ENCODER)
    results = {name: table.of() for name, table in TABLES.items()}
    with noting_problems("Garfinkiel's experiment is left out") as notes:
        results = run_garfinkiel(job.font_folder, faces, encoder, job.settings(Garfinkiel), job.seed)
    for name, table in TABLES.items():
        table.write(job.output(name), results[name], **notes)
