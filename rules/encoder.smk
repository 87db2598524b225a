EMBEDDING_SHARDS = expand("results/fonts/embeddings/{shard}.parquet", shard=project.shards)


rule train_encoder:
    """Train the encoder on letters and words in this project's fonts."""
    input:
        catalog="results/fonts/catalog.parquet",
        split="results/fonts/split.parquet",
    output:
        model="results/fonts/encoder/model.safetensors",
        curve="results/fonts/encoder/curve.parquet",
    log:
        "logs/train_encoder.log",
    benchmark:
        "logs/train_encoder.tsv"
    conda:
        "../envs/typelens.yaml"
    threads: 8
    resources:
        mem_mb=memory(2000 + 0.2 * size.fonts),
        runtime=minutes(60 + 0.42 * steps("encoder")),
        gpu=1,
    params:
        stage=project.stage("train_encoder", "encoder", "seed"),
        fonts=project.all_fonts,
    script:
        "../scripts/train_encoder.py"


rule export_encoder:
    """Turn the trained encoder into a calibrated 8-bit ONNX file, like the shipped one."""
    input:
        model="results/fonts/encoder/model.safetensors",
        catalog="results/fonts/catalog.parquet",
        split="results/fonts/split.parquet",
    output:
        "results/fonts/encoder/encoder.onnx",
    log:
        "logs/export_encoder.log",
    benchmark:
        "logs/export_encoder.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(1700),
        runtime=minutes(45),
    params:
        stage=project.stage("export_encoder", "seed"),
        fonts=project.all_fonts,
    script:
        "../scripts/export_encoder.py"


rule embed_faces:
    """Place one shard's faces in the shipped encoder's style space, and rate how each capital fits."""
    input:
        glyphs="results/fonts/glyphs/{shard}.parquet",
    output:
        "results/fonts/embeddings/{shard}.parquet",
    log:
        "logs/embed_faces/{shard}.log",
    benchmark:
        "logs/embed_faces/{shard}.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(250 + 4 * size.glyph_mb(size.shard)),
        runtime=minutes(2 + 0.012 * size.shard),
    params:
        stage=project.stage("embed_faces"),
        encoder=project.encoder_hash,
    script:
        "../scripts/embed_faces.py"


rule collection_map:
    """Lay the families out on a grid, with alike ones together."""
    input:
        catalog="results/fonts/catalog.parquet",
        embeddings=EMBEDDING_SHARDS,
    output:
        "results/fonts/map.parquet",
    log:
        "logs/collection_map.log",
    benchmark:
        "logs/collection_map.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(250 + 0.03 * size.fonts),
        runtime=minutes(3 + 0.001 * size.fonts),
    params:
        stage=project.stage("collection_map", "seed"),
    script:
        "../scripts/collection_map.py"
