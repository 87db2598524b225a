rule demo_video:
    """Render one of the demo's synthetic videos, with its lyrics and true word boxes."""
    output:
        video="results/demo/{video}.mp4",
        lyrics="results/demo/{video}.txt",
        truth="results/demo/{video}.truth.csv",
    log:
        "logs/demo_video/{video}.log",
    benchmark:
        "logs/demo_video/{video}.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(400),
        runtime=minutes(15),
    params:
        stage=project.stage("demo_video", "seed"),
        plan=project.demo_plan,
    script:
        "../scripts/demo_video.py"
