from typelens.config.schema import TwoStream
from typelens.curves import CURVE
from typelens.fonts.glyphs import read_glyphs
from typelens.fonts.pairs import make_pairs
from typelens.fonts.split import fold_of
from typelens.fonts.tables import BINARY_GLYPHS, SPLIT
from typelens.identify.store import save_model
from typelens.identify.train import train_identifier
from typelens.identify.two_stream import TWO_STREAM, build_two_stream
from typelens.training import Run
from typelens.workflow.job import Job, rule_script


@rule_script
def main(job: Job) -> None:
    settings, fold = job.settings(TwoStream), int(job.wildcards.fold)
    split = fold_of(SPLIT.read(job.input("split")), fold, settings.folds, job.seed)
    model, curve = train_identifier(
        lambda: build_two_stream(settings),
        read_glyphs(job.inputs("glyphs"), split, BINARY_GLYPHS),
        make_pairs(split, job.seed),
        settings,
        Run(job.seed + fold, job.checkpoint, f"training the two-stream CNN, fold {fold + 1}"),
    )
    save_model(TWO_STREAM, job.output("model"), model, settings)
    CURVE.write(job.output("curve"), curve)
