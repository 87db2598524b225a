from typelens.config.schema import Encoder
from typelens.curves import CURVE
from typelens.encoder.formats import ENCODER_NET
from typelens.encoder.train import train_encoder
from typelens.encoder.views import Specimens
from typelens.fonts.tables import read_split_faces
from typelens.training import Run, weights_of
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    faces, settings = read_split_faces(job.input("catalog"), job.input("split")), job.settings(Encoder)
    specimens = Specimens(job.font_folder, faces[faces["split"] == "train"])
    model, curve = train_encoder(specimens, settings, Run(job.seed, job.checkpoint, "training the encoder"))
    ENCODER_NET.write(job.output("model"), weights_of(model), **settings.model_dump(), families=specimens.families)
    CURVE.write(job.output("curve"), curve)
