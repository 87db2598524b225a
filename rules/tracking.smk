rule detect_words:
    """Index a video's frames, and find and read their words."""
    input:
        rendered=project.rendered("mp4"),
    output:
        frames="results/videos/{video}/frames.parquet",
        detections="results/videos/{video}/detections.parquet",
        readings="results/videos/{video}/readings.parquet",
    log:
        "logs/detect_words/{video}.log",
    benchmark:
        "logs/detect_words/{video}.tsv"
    conda:
        "../envs/typelens.yaml"
    threads: project.workers_a_video(workflow.cores)
    resources:
        mem_mb=lambda wildcards, threads, attempt: memory(700 + project.worker_megabytes * threads)(wildcards, attempt),
        runtime=minutes(8000 if project.ocr_gains_from_gpu else 300),
        gpu=int(project.ocr_gains_from_gpu),
    params:
        stage=project.stage("detect_words", "frames", "detection"),
        video=project.video,
        weights=project.ocr_weights,
    script:
        "../scripts/detect_words.py"


rule match_lyrics:
    """Parse the readings into words, and match each lyric word to a frame by dynamic time warping."""
    input:
        rendered=project.rendered("txt"),
        frames="results/videos/{video}/frames.parquet",
        detections="results/videos/{video}/detections.parquet",
        readings="results/videos/{video}/readings.parquet",
    output:
        candidates="results/videos/{video}/candidates.parquet",
        matches="results/videos/{video}/matches.parquet",
    log:
        "logs/match_lyrics/{video}.log",
    benchmark:
        "logs/match_lyrics/{video}.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(700),
        runtime=minutes(15),
    params:
        stage=project.stage("match_lyrics", "matching"),
        video=project.video,
        lyrics=project.lyrics,
    script:
        "../scripts/match_lyrics.py"


rule track_words:
    """Follow each lyric word from its matched frame, and apply the video's corrections."""
    input:
        frames="results/videos/{video}/frames.parquet",
        candidates="results/videos/{video}/candidates.parquet",
        matches="results/videos/{video}/matches.parquet",
    output:
        "results/videos/{video}/sightings.parquet",
    log:
        "logs/track_words/{video}.log",
    benchmark:
        "logs/track_words/{video}.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(700),
        runtime=minutes(15),
    params:
        stage=project.stage("track_words", "tracking"),
        video=project.video,
        corrections=project.corrections,
    script:
        "../scripts/track_words.py"


rule interpolate:
    """Steady the boxes, and fill in the frames where a word was not seen."""
    input:
        frames="results/videos/{video}/frames.parquet",
        sightings="results/videos/{video}/sightings.parquet",
    output:
        "results/videos/{video}/tracks.parquet",
    log:
        "logs/interpolate/{video}.log",
    benchmark:
        "logs/interpolate/{video}.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(500),
        runtime=minutes(15),
    params:
        stage=project.stage("interpolate"),
    script:
        "../scripts/interpolate.py"


rule coverage:
    """Sum up each video: how much of its lyrics was found, or why none was."""
    input:
        frames=project.of_each_video("frames"),
        matches=project.of_each_video("matches"),
        sightings=project.of_each_video("sightings"),
    output:
        "results/videos/coverage.parquet",
    log:
        "logs/coverage.log",
    benchmark:
        "logs/coverage.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(250),
        runtime=minutes(1 + 0.016 * size.videos),
    params:
        stage=project.stage("coverage"),
        files=project.video_files,
    script:
        "../scripts/coverage.py"
