from typelens.config.schema import Resnet
from typelens.curves import CURVE
from typelens.fonts.glyphs import read_glyphs
from typelens.fonts.tables import PAIRS, SPLIT
from typelens.identify.evaluate import evaluate_identifier
from typelens.identify.store import RESNET_IDENTIFIER, build_resnet_identifier, save_model
from typelens.identify.train import train_identifier
from typelens.training import Run
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    split, pairs, settings = SPLIT.read(job.input("split")), PAIRS.read(job.input("pairs")), job.settings(Resnet)
    glyphs = read_glyphs(job.inputs("glyphs"), split)
    size, run = glyphs.shape[-1], Run(job.seed, job.checkpoint, "training the ResNet identifier")
    model, curve = train_identifier(
        lambda: build_resnet_identifier(size, settings.pretrained), glyphs, pairs, settings, run
    )
    summary = evaluate_identifier(model, glyphs, split, pairs, job.seed)[1]
    save_model(RESNET_IDENTIFIER, job.output("model"), model, settings, size=size, **summary)
    CURVE.write(job.output("curve"), curve)
