rule style_types:
    """Find the representative types of one modality, by k-means."""
    input:
        vectors="results/styles/{modality}_vectors.parquet",
    output:
        "results/trends/{modality}_types.parquet",
    log:
        "logs/style_types/{modality}.log",
    benchmark:
        "logs/style_types/{modality}.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        stage=project.stage("style_types", "trends", "seed"),
    script:
        "../scripts/style_types.py"


rule cooccurrence:
    """Count how often the types of two modalities share a window."""
    input:
        windows="results/styles/windows.parquet",
        motion="results/trends/motion_types.parquet",
        font="results/trends/font_types.parquet",
        music="results/trends/music_types.parquet",
    output:
        "results/trends/cooccurrence.parquet",
    log:
        "logs/cooccurrence.log",
    benchmark:
        "logs/cooccurrence.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        stage=project.stage("cooccurrence"),
    script:
        "../scripts/cooccurrence.py"


rule biclusters:
    """Find the blocks of each co-occurrence matrix."""
    input:
        cooccurrence="results/trends/cooccurrence.parquet",
    output:
        "results/trends/biclusters.parquet",
    log:
        "logs/biclusters.log",
    benchmark:
        "logs/biclusters.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        stage=project.stage("biclusters", "trends", "seed"),
    script:
        "../scripts/biclusters.py"
