GLYPH_SHARDS = expand("results/fonts/glyphs/{shard}.parquet", shard=project.shards)


rule glyphs:
    """List and check the faces of one shard of the font files, and rasterise their capitals."""
    output:
        faces="results/fonts/faces/{shard}.parquet",
        glyphs="results/fonts/glyphs/{shard}.parquet",
    log:
        "logs/glyphs/{shard}.log",
    benchmark:
        "logs/glyphs/{shard}.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(200 + 4 * size.glyph_mb(size.shard)),
        runtime=minutes(1 + 0.07 * size.glyph_mb(size.shard)),
    params:
        stage=project.stage("glyphs", "glyphs"),
        fonts=project.shard,
    script:
        "../scripts/glyphs.py"


rule catalog:
    """Join the shards and the label sheet."""
    input:
        faces=lambda _: expand("results/fonts/faces/{shard}.parquet", shard=project.needed_shards()),
    output:
        "results/fonts/catalog.parquet",
    log:
        "logs/catalog.log",
    benchmark:
        "logs/catalog.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(200),
        runtime=minutes(1),
    params:
        stage=project.stage("catalog"),
        labels=project.labels_hash,
    script:
        "../scripts/catalog.py"


rule near_duplicates:
    """Find the faces that are one design under two names."""
    input:
        catalog="results/fonts/catalog.parquet",
        glyphs=GLYPH_SHARDS,
    output:
        "results/fonts/duplicates.parquet",
    log:
        "logs/near_duplicates.log",
    benchmark:
        "logs/near_duplicates.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(300 + 2 * size.glyph_mb()),
        runtime=minutes(2 + 2 * size.glyph_work + (size.fonts / 3000) ** 2),
    params:
        stage=project.stage("near_duplicates"),
    script:
        "../scripts/near_duplicates.py"


rule split:
    """Make training, validation and test sets that share no family."""
    input:
        catalog="results/fonts/catalog.parquet",
        duplicates="results/fonts/duplicates.parquet",
    output:
        "results/fonts/split.parquet",
    log:
        "logs/split.log",
    benchmark:
        "logs/split.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(200),
        runtime=minutes(1),
    params:
        stage=project.stage("split", "split", "seed"),
    script:
        "../scripts/split.py"


rule pairs:
    """List same and different pairs of unlike letters."""
    input:
        split="results/fonts/split.parquet",
    output:
        "results/fonts/pairs.parquet",
    log:
        "logs/pairs.log",
    benchmark:
        "logs/pairs.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(180 + 0.02 * size.fonts),
        runtime=minutes(1),
    params:
        stage=project.stage("pairs", "seed"),
    script:
        "../scripts/pairs.py"
