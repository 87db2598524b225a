from typelens.workflow.needs import memory, minutes
from typelens.workflow.outdated import set_aside_outdated_report
from typelens.workflow.project import open_project
from typelens.workflow.records import keep_exact_records

keep_exact_records()
project = open_project(config)
size, steps = project.size, project.steps


report: "rules/captions/workflow.rst"


onstart:
    set_aside_outdated_report(workflow)


wildcard_constraints:
    video="[a-z0-9-]+",
    shard="[0-9]+",
    fold="[0-9]+",
    model="[a-z]+",
    loss="[a-z0-9_]+",
    generator="[a-z0-9_-]+",
    modality="motion|font|music",


include: "rules/fonts.smk"
include: "rules/identify.smk"
include: "rules/two_stream.smk"
include: "rules/comparisons.smk"
include: "rules/garfinkiel.smk"
include: "rules/encoder.smk"
include: "rules/generate.smk"
include: "rules/completer.smk"
include: "rules/estimator.smk"
include: "rules/ocr.smk"
include: "rules/demo.smk"
include: "rules/tracking.smk"
include: "rules/track_outputs.smk"
include: "rules/styles.smk"
include: "rules/trends.smk"
include: "rules/results.smk"
include: "rules/report.smk"


rule all:
    """Every branch that has input, and the report."""
    default_target: True
    input:
        rules.report.output,


rule fonts:
    """The font branch alone."""
    input:
        **FONT_RESULTS,


rule videos:
    """The video branch alone."""
    input:
        **VIDEO_RESULTS,


rule two_stream:
    """Chapter 2 of the thesis: the two-stream CNN, cross-validated."""
    input:
        **EXPERIMENT_RESULTS["two_stream"],


rule comparisons:
    """Section 3.3 of the thesis: the identifier's maps, tested and set beside two other models'."""
    input:
        rules.hide_patches.output,
        **EXPERIMENT_RESULTS["comparisons"],


rule garfinkiel:
    """Garfinkiel's latent font spaces."""
    input:
        **EXPERIMENT_RESULTS["garfinkiel"],


rule generators:
    """Section 3.4 of the thesis: few-shot generators under each loss, scored and contrasted."""
    input:
        rules.contrast_generators.output,


rule encoder:
    """The font encoder, trained on this project's fonts."""
    input:
        rules.export_encoder.output,


rule completer:
    """The network behind `complete`, trained on this project's fonts."""
    input:
        rules.export_completer.output,


rule estimator:
    """Font style estimators trained on this project's labelled fonts, and their scores."""
    input:
        rules.evaluate_estimator.output,


rule timings:
    """Each video's word timings, as SRT, LRC and JSON."""
    input:
        project.of_each_video("words", "json"),


rule overlays:
    """Each video with its tracks drawn on it."""
    input:
        project.of_each_video("overlay", "mp4"),


rule word_detector:
    """The default word detector, trained on this project's fonts."""
    input:
        rules.export_word_detector.output,
