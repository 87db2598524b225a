from typelens.encoder.export import export_encoder
from typelens.encoder.formats import ENCODER_NET
from typelens.fonts.tables import read_split_faces
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    faces = read_split_faces(job.input("catalog"), job.input("split"))
    export_encoder(job.output(), *ENCODER_NET.read(job.input("model")), job.font_folder, faces, job.seed)
