from typelens.config.schema import Identifier
from typelens.curves import CURVE
from typelens.fonts.glyphs import read_glyphs
from typelens.fonts.tables import PAIRS, SPLIT
from typelens.identify.store import IDENTIFIER, build_identifier, save_model
from typelens.identify.train import train_identifier
from typelens.training import Run
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    glyphs, settings = read_glyphs(job.inputs("glyphs"), SPLIT.read(job.input("split"))), job.settings(Identifier)
    size = glyphs.shape[-1]
    model, curve = train_identifier(
        lambda: build_identifier(**settings.model_dump(), size=size, pretrained=True),
        glyphs,
        PAIRS.read(job.input("pairs")),
        settings,
        Run(job.seed, job.checkpoint, "training the identifier"),
    )
    save_model(IDENTIFIER, job.output("model"), model, settings, size=size)
    CURVE.write(job.output("curve"), curve)
