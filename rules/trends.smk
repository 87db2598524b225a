TYPE_TABLES = {modality: f"results/trends/{modality}_types.parquet" for modality in ("motion", "font", "music")}


rule style_types:
    """Find the representative types of one modality, by k-means, and rate each number of them."""
    input:
        vectors="results/styles/{modality}_vectors.parquet",
    output:
        types="results/trends/{modality}_types.parquet",
        fits="results/trends/{modality}_fits.parquet",
    log:
        "logs/style_types/{modality}.log",
    benchmark:
        "logs/style_types/{modality}.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(300 + 0.3 * size.videos),
        runtime=minutes(4 + 0.01 * size.videos),
    params:
        stage=project.stage("style_types", "trends", "seed"),
    script:
        "../scripts/style_types.py"


rule cooccurrence:
    """Count how often the types of two modalities share a window."""
    input:
        **TYPE_TABLES,
        windows="results/styles/windows.parquet",
    output:
        "results/trends/cooccurrence.parquet",
    log:
        "logs/cooccurrence.log",
    benchmark:
        "logs/cooccurrence.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(220 + 0.1 * size.videos),
        runtime=minutes(1),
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
        mem_mb=memory(250),
        runtime=minutes(2),
    params:
        stage=project.stage("biclusters", "trends", "seed"),
    script:
        "../scripts/biclusters.py"


rule findings:
    """Test each matrix and its cells, by shuffling whole videos."""
    input:
        **TYPE_TABLES,
        windows="results/styles/windows.parquet",
    output:
        links="results/trends/links.parquet",
        findings="results/trends/findings.parquet",
    log:
        "logs/findings.log",
    benchmark:
        "logs/findings.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(300 + 0.1 * size.videos),
        runtime=minutes(2 + 0.003 * size.videos),
    params:
        stage=project.stage("findings", "significance", "seed"),
    script:
        "../scripts/findings.py"


rule examples:
    """Cut frames that show each type and finding."""
    input:
        **TYPE_TABLES,
        windows="results/styles/windows.parquet",
        findings="results/trends/findings.parquet",
        trajectories="results/styles/trajectories.parquet",
        motions="results/styles/motions.parquet",
        words="results/styles/word_motions.parquet",
        coverage="results/videos/coverage.parquet",
        sightings=project.of_each_video("sightings"),
    output:
        "results/trends/examples.parquet",
    log:
        "logs/examples.log",
    benchmark:
        "logs/examples.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(400 + 0.25 * size.videos),
        runtime=minutes(60),
    params:
        stage=project.stage("examples"),
        videos=project.all_videos,
    script:
        "../scripts/examples.py"


rule suggestion_trials:
    """Suggest a font style and a motion for each video's music, from the other videos."""
    input:
        **{modality: f"results/styles/{modality}_vectors.parquet" for modality in TYPE_TABLES},
        windows="results/styles/windows.parquet",
    output:
        "results/trends/suggestion_trials.parquet",
    log:
        "logs/suggestion_trials.log",
    benchmark:
        "logs/suggestion_trials.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(220 + 0.3 * size.videos),
        runtime=minutes(2 + 0.004 * size.videos),
    params:
        stage=project.stage("suggestion_trials"),
    script:
        "../scripts/suggestion_trials.py"
