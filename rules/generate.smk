rule train_generator:
    """Train a few-shot font generator under one loss."""
    input:
        split="results/fonts/split.parquet",
        glyphs=GLYPH_SHARDS,
        attention="results/fonts/attention.parquet",
    output:
        model="results/fonts/generators/{loss}/model.safetensors",
        curve="results/fonts/generators/{loss}/curve.parquet",
    log:
        "logs/train_generator/{loss}.log",
    benchmark:
        "logs/train_generator/{loss}.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=8000,
        runtime=720,
    params:
        stage=project.stage("train_generator", "generator", "seed"),
    script:
        "../scripts/train_generator.py"


rule generate_glyphs:
    """Draw the capitals of each test face from a few of them."""
    input:
        model="results/fonts/generators/{loss}/model.safetensors",
        split="results/fonts/split.parquet",
        glyphs=GLYPH_SHARDS,
    output:
        "results/fonts/generators/{loss}/generated.parquet",
    log:
        "logs/generate_glyphs/{loss}.log",
    benchmark:
        "logs/generate_glyphs/{loss}.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=8000,
        runtime=30,
    params:
        stage=project.stage("generate_glyphs", "generator", "seed"),
    script:
        "../scripts/generate_glyphs.py"


rule evaluate_generator:
    """Compare generated glyphs with the real ones."""
    input:
        generated="results/fonts/generators/{loss}/generated.parquet",
        glyphs=GLYPH_SHARDS,
        attention="results/fonts/attention.parquet",
    output:
        "results/fonts/generators/{loss}/scores.parquet",
    log:
        "logs/evaluate_generator/{loss}.log",
    benchmark:
        "logs/evaluate_generator/{loss}.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=8000,
        runtime=30,
    params:
        stage=project.stage("evaluate_generator"),
    script:
        "../scripts/evaluate_generator.py"
