from typelens.complete.alphabets import Alphabets
from typelens.complete.formats import COMPLETER_NET
from typelens.complete.train import train_completer
from typelens.config.schema import Completer
from typelens.curves import CURVE
from typelens.fonts.tables import read_split_faces
from typelens.training import Run, weights_of
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    faces = read_split_faces(job.input("catalog"), job.input("split")).query("split == 'train'")
    settings, run = job.settings(Completer), Run(job.seed, job.checkpoint, "training the completer")
    model, curve = train_completer(Alphabets(job.font_folder, faces), settings, run)
    families = sorted(set(faces["family"]))
    COMPLETER_NET.write(job.output("model"), weights_of(model), **settings.model_dump(), families=families)
    CURVE.write(job.output("curve"), curve)
