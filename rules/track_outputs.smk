rule word_timings:
    """Export a video's word timings."""
    input:
        frames="results/videos/{video}/frames.parquet",
        matches="results/videos/{video}/matches.parquet",
        tracks="results/videos/{video}/tracks.parquet",
    output:
        srt="results/videos/{video}/words.srt",
        lrc="results/videos/{video}/words.lrc",
        json="results/videos/{video}/words.json",
    log:
        "logs/word_timings/{video}.log",
    benchmark:
        "logs/word_timings/{video}.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(400),
        runtime=minutes(10),
    params:
        stage=project.stage("word_timings"),
    script:
        "../scripts/word_timings.py"


rule overlay:
    """Draw a video's tracks on it."""
    input:
        rendered=project.rendered("mp4"),
        frames="results/videos/{video}/frames.parquet",
        tracks="results/videos/{video}/tracks.parquet",
    output:
        "results/videos/{video}/overlay.mp4",
    log:
        "logs/overlay/{video}.log",
    benchmark:
        "logs/overlay/{video}.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(300),
        runtime=minutes(300),
    params:
        stage=project.stage("overlay"),
        video=project.video,
    script:
        "../scripts/overlay.py"


rule score_tracks:
    """Count a video's right, wrong and missed boxes after each step."""
    input:
        rendered=project.rendered("truth.csv"),
        frames="results/videos/{video}/frames.parquet",
        matches="results/videos/{video}/matches.parquet",
        sightings="results/videos/{video}/sightings.parquet",
        tracks="results/videos/{video}/tracks.parquet",
    output:
        "results/videos/{video}/scores.parquet",
    log:
        "logs/score_tracks/{video}.log",
    benchmark:
        "logs/score_tracks/{video}.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(500),
        runtime=minutes(10),
    params:
        stage=project.stage("score_tracks", "evaluation"),
        video=project.video,
        truth=project.truth,
    script:
        "../scripts/score_tracks.py"


rule table_a1:
    """Sum the scores of the videos that have true boxes, as the thesis's Table A.1."""
    input:
        scores=expand("results/videos/{video}/scores.parquet", video=project.annotated),
    output:
        "results/videos/table_a1.parquet",
    log:
        "logs/table_a1.log",
    benchmark:
        "logs/table_a1.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(200),
        runtime=minutes(1 + 0.005 * size.videos),
    params:
        stage=project.stage("table_a1"),
    script:
        "../scripts/table_a1.py"
