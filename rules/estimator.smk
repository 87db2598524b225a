rule font_classes:
    """Give each labelled face one of the six font classes, and hold some families out."""
    input:
        catalog="results/fonts/catalog.parquet",
        split="results/fonts/split.parquet",
    output:
        "results/fonts/estimator/faces.parquet",
    log:
        "logs/font_classes.log",
    benchmark:
        "logs/font_classes.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(200),
        runtime=minutes(1),
    params:
        stage=project.stage("font_classes", "words"),
        tags=project.tags_hash,
    script:
        "../scripts/font_classes.py"


rule synthetic_words:
    """Draw as many test words for each font class, in the held-out families."""
    input:
        faces="results/fonts/estimator/faces.parquet",
    output:
        "results/fonts/estimator/test_words.parquet",
    log:
        "logs/synthetic_words.log",
    benchmark:
        "logs/synthetic_words.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(600 + 0.2 * size.fonts),
        runtime=minutes(0.01 * project.config.words.per_class),
    params:
        stage=project.stage("synthetic_words", "words", "seed"),
        fonts=project.all_fonts,
    script:
        "../scripts/synthetic_words.py"


rule train_estimator:
    """Train a six-class font style estimator on synthetic words, and turn it into 8-bit ONNX."""
    input:
        faces="results/fonts/estimator/faces.parquet",
    output:
        model="results/fonts/estimator/{network}.onnx",
        curve="results/fonts/estimator/{network}_curve.parquet",
    log:
        "logs/train_estimator/{network}.log",
    benchmark:
        "logs/train_estimator/{network}.tsv"
    conda:
        "../envs/typelens.yaml"
    threads: 8
    resources:
        mem_mb=memory(2100 + 0.2 * size.fonts),
        runtime=minutes(60 + 0.75 * steps("estimator")),
        gpu=1,
    params:
        stage=project.stage("train_estimator", "estimator", "seed"),
        fonts=project.all_fonts,
        encoder=project.encoder_hash,
    script:
        "../scripts/train_estimator.py"


rule evaluate_estimator:
    """Give each estimator's recall of each class."""
    input:
        words="results/fonts/estimator/test_words.parquet",
        models=expand("results/fonts/estimator/{network}.onnx", network=project.config.estimator.networks),
    output:
        "results/fonts/estimator/scores.parquet",
    log:
        "logs/evaluate_estimator.log",
    benchmark:
        "logs/evaluate_estimator.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(1100),
        runtime=minutes(0.03 * project.config.words.per_class),
    params:
        stage=project.stage("evaluate_estimator"),
    script:
        "../scripts/evaluate_estimator.py"
