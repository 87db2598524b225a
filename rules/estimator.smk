rule synthetic_words:
    """Draw words in the labelled fonts, for the font style estimator."""
    input:
        catalog="results/fonts/catalog.parquet",
        split="results/fonts/split.parquet",
    output:
        "results/fonts/estimator/words.parquet",
    log:
        "logs/synthetic_words.log",
    benchmark:
        "logs/synthetic_words.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=8000,
        runtime=30,
    params:
        stage=project.stage("synthetic_words", "words", "seed"),
        fonts=project.all_fonts,
        tags=project.tags_hash,
    script:
        "../scripts/synthetic_words.py"


rule train_estimator:
    """Train the six-class font style estimator and test it on unseen families."""
    input:
        words="results/fonts/estimator/words.parquet",
    output:
        model="results/fonts/estimator/model.safetensors",
        curve="results/fonts/estimator/curve.parquet",
    log:
        "logs/train_estimator.log",
    benchmark:
        "logs/train_estimator.tsv"
    conda:
        "../envs/typelens.yaml"
    threads: 8
    resources:
        mem_mb=8000,
        runtime=720,
    params:
        stage=project.stage("train_estimator", "estimator", "seed"),
    script:
        "../scripts/train_estimator.py"
