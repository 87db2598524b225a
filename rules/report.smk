rule report:
    """Gather the figures and tables of both branches in one page."""
    input:
        **(FONT_RESULTS if project.shards else {}),
        **(VIDEO_RESULTS if project.videos else {}),
    output:
        page="results/report.html",
        metrics="results/metrics.json",
    log:
        "logs/report.log",
    benchmark:
        "logs/report.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=4000,
        runtime=10,
    params:
        stage=project.stage("report"),
        config=project.portable_settings,
        template=project.template_hash,
    script:
        "../scripts/report.py"
