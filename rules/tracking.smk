rule frames:
    """Index a video's frames, and choose those to read."""
    input:
        rendered=project.rendered("mp4"),
    output:
        "results/videos/{video}/frames.parquet",
    log:
        "logs/frames/{video}.log",
    benchmark:
        "logs/frames/{video}.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=1000,
        runtime=60,
    params:
        stage=project.stage("frames", "frames"),
        video=project.video,
    script:
        "../scripts/frames.py"


rule detect_words:
    """Find and read the words in the chosen frames."""
    input:
        rendered=project.rendered("mp4"),
        frames="results/videos/{video}/frames.parquet",
    output:
        "results/videos/{video}/detections.parquet",
    log:
        "logs/detect_words/{video}.log",
    benchmark:
        "logs/detect_words/{video}.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=2000,
        runtime=240,
    params:
        stage=project.stage("detect_words", "detection"),
        video=project.video,
    script:
        "../scripts/detect_words.py"


rule match_lyrics:
    """Match each lyric word to a frame, by dynamic time warping."""
    input:
        rendered=project.rendered("txt"),
        frames="results/videos/{video}/frames.parquet",
        detections="results/videos/{video}/detections.parquet",
    output:
        "results/videos/{video}/matches.parquet",
    log:
        "logs/match_lyrics/{video}.log",
    benchmark:
        "logs/match_lyrics/{video}.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=4000,
        runtime=10,
    params:
        stage=project.stage("match_lyrics", "matching"),
        video=project.video,
        lyrics=project.lyrics,
    script:
        "../scripts/match_lyrics.py"


rule track_words:
    """Follow each lyric word from its matched frame."""
    input:
        frames="results/videos/{video}/frames.parquet",
        detections="results/videos/{video}/detections.parquet",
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
        mem_mb=2000,
        runtime=10,
    params:
        stage=project.stage("track_words", "tracking"),
    script:
        "../scripts/track_words.py"


rule interpolate:
    """Fill in the frames where a word was not read."""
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
        mem_mb=1000,
        runtime=10,
    params:
        stage=project.stage("interpolate"),
    script:
        "../scripts/interpolate.py"


rule coverage:
    """Sum up each video: how much of its lyrics was found, or why none was."""
    input:
        frames=project.of_each_video("frames"),
        matches=project.of_each_video("matches"),
        tracks=project.of_each_video("tracks"),
    output:
        "results/videos/coverage.parquet",
    log:
        "logs/coverage.log",
    benchmark:
        "logs/coverage.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        stage=project.stage("coverage"),
        files=project.video_files,
    script:
        "../scripts/coverage.py"
