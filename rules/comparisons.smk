rule train_categoriser:
    """Train the identifier's vision transformer to name a glyph's category."""
    input:
        catalog="results/fonts/catalog.parquet",
        split="results/fonts/split.parquet",
        glyphs=GLYPH_SHARDS,
    output:
        model="results/fonts/categoriser/model.safetensors",
        curve="results/fonts/categoriser/curve.parquet",
    log:
        "logs/train_categoriser.log",
    benchmark:
        "logs/train_categoriser.tsv"
    conda:
        "../envs/typelens.yaml"
    threads: 8
    resources:
        mem_mb=memory(1500 + 2 * size.glyph_mb()),
        runtime=minutes(30 + 1.0 * steps("categoriser")),
        gpu=1,
    params:
        stage=project.stage("train_categoriser", "categoriser", "seed"),
        vit=project.config.identifier.model_dump(include={"backbone", "ink_only"}),
    script:
        "../scripts/train_categoriser.py"


rule train_resnet:
    """Train and score a ResNet-18 identifier."""
    input:
        split="results/fonts/split.parquet",
        pairs="results/fonts/pairs.parquet",
        glyphs=GLYPH_SHARDS,
    output:
        model="results/fonts/resnet/model.safetensors",
        curve="results/fonts/resnet/curve.parquet",
    log:
        "logs/train_resnet.log",
    benchmark:
        "logs/train_resnet.tsv"
    conda:
        "../envs/typelens.yaml"
    threads: 8
    resources:
        mem_mb=memory(1600 + 2 * size.glyph_mb()),
        runtime=minutes(60 + 0.4 * steps("resnet")),
        gpu=1,
    params:
        stage=project.stage("train_resnet", "resnet", "seed"),
    script:
        "../scripts/train_resnet.py"


rule compare_maps:
    """Set the three models' maps and class tokens side by side."""
    input:
        identifier="results/fonts/identifier/model.safetensors",
        categoriser="results/fonts/categoriser/model.safetensors",
        resnet="results/fonts/resnet/model.safetensors",
        catalog="results/fonts/catalog.parquet",
        split="results/fonts/split.parquet",
        glyphs=GLYPH_SHARDS,
    output:
        "results/fonts/compared.parquet",
    log:
        "logs/compare_maps.log",
    benchmark:
        "logs/compare_maps.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(1200 + 0.3 * size.glyph_mb()),
        runtime=minutes(10 + 5 * size.glyph_work),
    params:
        stage=project.stage("compare_maps", "seed"),
    script:
        "../scripts/compare_maps.py"
