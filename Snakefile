from typelens.workflow.project import open_project

project = open_project(config)


wildcard_constraints:
    video="[a-z0-9-]+",
    shard="[0-9]+",
    loss="[a-z0-9_]+",
    modality="motion|font|music",


include: "rules/fonts.smk"
include: "rules/identify.smk"
include: "rules/generate.smk"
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


rule estimator:
    """A font style estimator trained on this project's labelled fonts."""
    input:
        rules.train_estimator.output,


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
