TRAINED_GENERATORS = expand("results/fonts/generators/{name}", name=project.config.generator.grid)
GENERATORS = [*TRAINED_GENERATORS, "results/fonts/generators/nearest"]


rule train_generator:
    """Train one few-shot font generator under one loss."""
    input:
        split="results/fonts/split.parquet",
        glyphs=GLYPH_SHARDS,
        attention="results/fonts/attention.parquet",
    output:
        model="results/fonts/generators/{model}-{loss}/model.safetensors",
        curve="results/fonts/generators/{model}-{loss}/curve.parquet",
    log:
        "logs/train_generator/{model}-{loss}.log",
    benchmark:
        "logs/train_generator/{model}-{loss}.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(1200 + 2 * size.glyph_mb()),
        runtime=minutes(30 + 0.24 * steps("generator")),
        gpu=1,
    params:
        stage=project.generator_stage,
    script:
        "../scripts/train_generator.py"


rule generate_glyphs:
    """Draw the capitals of each test face from a few of them."""
    input:
        model="results/fonts/generators/{model}-{loss}/model.safetensors",
        split="results/fonts/split.parquet",
        glyphs=GLYPH_SHARDS,
    output:
        "results/fonts/generators/{model}-{loss}/generated.parquet",
    log:
        "logs/generate_glyphs/{model}-{loss}.log",
    benchmark:
        "logs/generate_glyphs/{model}-{loss}.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(950 + 0.4 * size.glyph_mb()),
        runtime=minutes(5 + 6 * size.glyph_work),
    params:
        stage=project.stage("generate_glyphs", "seed"),
    script:
        "../scripts/generate_glyphs.py"


rule copy_nearest:
    """Answer each test face with the training face whose references look most alike."""
    input:
        split="results/fonts/split.parquet",
        glyphs=GLYPH_SHARDS,
    output:
        "results/fonts/generators/nearest/generated.parquet",
    log:
        "logs/copy_nearest.log",
    benchmark:
        "logs/copy_nearest.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(300 + 2.5 * size.glyph_mb()),
        runtime=minutes(3 + 2 * size.glyph_work),
    params:
        stage=project.stage("copy_nearest", "seed"),
        references=project.config.generator.references,
    script:
        "../scripts/copy_nearest.py"


rule evaluate_generator:
    """Compare generated glyphs with the real ones."""
    input:
        generated="results/fonts/generators/{generator}/generated.parquet",
        glyphs=GLYPH_SHARDS,
        attention="results/fonts/attention.parquet",
    output:
        "results/fonts/generators/{generator}/scores.parquet",
    log:
        "logs/evaluate_generator/{generator}.log",
    benchmark:
        "logs/evaluate_generator/{generator}.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(1700 + 1.5 * size.glyph_mb()),
        runtime=minutes(10 + 0.005 * size.fonts * (1 + project.config.generator_scores.lpips_letters)),
        gpu=int(project.config.generator_scores.lpips_letters > 0),
    params:
        stage=project.stage("evaluate_generator", "generator_scores"),
    script:
        "../scripts/evaluate_generator.py"


rule contrast_generators:
    """Set each generator against plain L1, the controls and the copied face, glyph by glyph."""
    input:
        scores=expand("{folder}/scores.parquet", folder=GENERATORS),
        split="results/fonts/split.parquet",
    output:
        "results/fonts/generators/contrasts.parquet",
    log:
        "logs/contrast_generators.log",
    benchmark:
        "logs/contrast_generators.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(200),
        runtime=minutes(2),
    params:
        stage=project.stage("contrast_generators"),
    script:
        "../scripts/contrast_generators.py"
