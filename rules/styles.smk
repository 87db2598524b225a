rule fetch_musicnn:
    """Put musicnn's weights in the cache, from the machine that submits jobs."""
    output:
        "results/styles/musicnn.json",
    log:
        "logs/fetch_musicnn.log",
    benchmark:
        "logs/fetch_musicnn.tsv"
    localrule: True
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(200),
        runtime=minutes(10),
    params:
        stage=project.stage("fetch_musicnn"),
    script:
        "../scripts/fetch_musicnn.py"


rule tag_music:
    """Tag each 3 s of a video's music."""
    input:
        rendered=project.rendered("mp4"),
        weights="results/styles/musicnn.json",
    output:
        "results/videos/{video}/taggram.parquet",
    log:
        "logs/tag_music/{video}.log",
    benchmark:
        "logs/tag_music/{video}.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(500),
        runtime=minutes(20),
    params:
        stage=project.stage("tag_music"),
        video=project.video,
    script:
        "../scripts/tag_music.py"


rule word_fonts:
    """Estimate the font style of each tracked word."""
    input:
        sightings="results/videos/{video}/sightings.parquet",
    output:
        "results/videos/{video}/word_fonts.parquet",
    log:
        "logs/word_fonts/{video}.log",
    benchmark:
        "logs/word_fonts/{video}.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(400),
        runtime=minutes(15),
    params:
        stage=project.stage("word_fonts"),
        estimator=project.estimator_hash,
    script:
        "../scripts/word_fonts.py"


rule trajectories:
    """Turn every track into a trajectory."""
    input:
        coverage="results/videos/coverage.parquet",
        tracks=project.of_each_video("tracks"),
    output:
        "results/styles/trajectories.parquet",
    log:
        "logs/trajectories.log",
    benchmark:
        "logs/trajectories.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(250 + 0.4 * size.videos),
        runtime=minutes(1 + 0.1 * size.videos),
    params:
        stage=project.stage("trajectories", "motion"),
    script:
        "../scripts/trajectories.py"


rule motions:
    """Choose the representative word motions, by k-medoids."""
    input:
        trajectories="results/styles/trajectories.parquet",
    output:
        motions="results/styles/motions.parquet",
        words="results/styles/word_motions.parquet",
    log:
        "logs/motions.log",
    benchmark:
        "logs/motions.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(250 + 0.35 * size.videos),
        runtime=minutes(5 + 0.1 * size.videos),
    params:
        stage=project.stage("motions", "motion", "seed"),
    script:
        "../scripts/motions.py"


rule windows:
    """Cut the videos into time windows."""
    input:
        coverage="results/videos/coverage.parquet",
        trajectories="results/styles/trajectories.parquet",
    output:
        "results/styles/windows.parquet",
    log:
        "logs/windows.log",
    benchmark:
        "logs/windows.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(200 + 0.3 * size.videos),
        runtime=minutes(1 + 0.01 * size.videos),
    params:
        stage=project.stage("windows", "windows"),
    script:
        "../scripts/windows.py"


rule motion_vectors:
    """Count each window's motions."""
    input:
        windows="results/styles/windows.parquet",
        motions="results/styles/motions.parquet",
        words="results/styles/word_motions.parquet",
    output:
        "results/styles/motion_vectors.parquet",
    log:
        "logs/motion_vectors.log",
    benchmark:
        "logs/motion_vectors.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(200 + 0.3 * size.videos),
        runtime=minutes(1 + 0.01 * size.videos),
    params:
        stage=project.stage("motion_vectors", "motion"),
    script:
        "../scripts/motion_vectors.py"


rule font_vectors:
    """Average each window's font styles."""
    input:
        windows="results/styles/windows.parquet",
        word_fonts=project.of_each_video("word_fonts"),
    output:
        "results/styles/font_vectors.parquet",
    log:
        "logs/font_vectors.log",
    benchmark:
        "logs/font_vectors.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(200 + 0.3 * size.videos),
        runtime=minutes(1 + 0.005 * size.videos),
    params:
        stage=project.stage("font_vectors"),
    script:
        "../scripts/font_vectors.py"


rule music_vectors:
    """Average each window's music tags."""
    input:
        windows="results/styles/windows.parquet",
        taggram=project.of_each_video("taggram"),
    output:
        "results/styles/music_vectors.parquet",
    log:
        "logs/music_vectors.log",
    benchmark:
        "logs/music_vectors.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(200 + 0.3 * size.videos),
        runtime=minutes(1 + 0.005 * size.videos),
    params:
        stage=project.stage("music_vectors"),
    script:
        "../scripts/music_vectors.py"
