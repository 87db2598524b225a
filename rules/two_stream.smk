BINARY_SHARDS = expand("results/fonts/two_stream/glyphs/{shard}.parquet", shard=project.shards)
FOLDS = expand("results/fonts/two_stream/{fold}", fold=range(project.config.two_stream.folds))


rule binary_glyphs:
    """Rasterise the capitals of one shard in black and white."""
    input:
        faces="results/fonts/faces/{shard}.parquet",
    output:
        "results/fonts/two_stream/glyphs/{shard}.parquet",
    log:
        "logs/binary_glyphs/{shard}.log",
    benchmark:
        "logs/binary_glyphs/{shard}.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(250 + 4.5 * size.glyph_mb(size.shard, size.binary_side)),
        runtime=minutes(1 + 0.012 * size.shard),
    params:
        stage=project.stage("binary_glyphs"),
        size=project.config.two_stream.size,
        fonts=project.shard,
    script:
        "../scripts/binary_glyphs.py"


rule second_collection:
    """Catalogue and rasterise the second font collection."""
    output:
        "results/fonts/two_stream/second.parquet",
    log:
        "logs/second_collection.log",
    benchmark:
        "logs/second_collection.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(200 + 4 * size.glyph_mb(len(project.second_fonts), size.binary_side)),
        runtime=minutes(1 + 0.016 * len(project.second_fonts)),
    params:
        stage=project.stage("second_collection"),
        size=project.config.two_stream.size,
        fonts=project.second_fonts,
    script:
        "../scripts/second_collection.py"


rule train_two_stream:
    """Train the two-stream CNN on all folds but one."""
    input:
        split="results/fonts/split.parquet",
        glyphs=BINARY_SHARDS,
    output:
        model="results/fonts/two_stream/{fold}/model.safetensors",
        curve="results/fonts/two_stream/{fold}/curve.parquet",
    log:
        "logs/train_two_stream/{fold}.log",
    benchmark:
        "logs/train_two_stream/{fold}.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(1400 + 1.5 * size.glyph_mb(side=size.binary_side)),
        runtime=minutes(30 + 0.24 * steps("two_stream")),
        gpu=1,
    params:
        stage=project.stage("train_two_stream", "two_stream", "seed"),
    script:
        "../scripts/train_two_stream.py"


rule evaluate_two_stream:
    """Score each fold's network on the test pairs and on the second collection."""
    input:
        models=expand("{folder}/model.safetensors", folder=FOLDS),
        split="results/fonts/split.parquet",
        glyphs=BINARY_SHARDS,
        second=rules.second_collection.output if project.second_fonts else [],
    output:
        "results/fonts/two_stream/scores.parquet",
    log:
        "logs/evaluate_two_stream.log",
    benchmark:
        "logs/evaluate_two_stream.tsv"
    conda:
        "../envs/typelens.yaml"
    threads: 8
    resources:
        mem_mb=memory(1200 + 2 * size.glyph_mb(side=size.binary_side)),
        runtime=minutes(10 + 0.025 * size.fonts),
        gpu=1,
    params:
        stage=project.stage("evaluate_two_stream", "seed"),
    script:
        "../scripts/evaluate_two_stream.py"
