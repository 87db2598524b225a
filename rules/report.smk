rule report:
    """Gather the figures and tables of both branches in one page."""
    input:
        **(FONT_RESULTS if project.shards else {}),
        **(VIDEO_RESULTS if project.videos else {}),
    output:
        page=report("results/report.html", caption="captions/page.rst", category="Report"),
        metrics="results/metrics.json",
        figures=report(
            directory("results/report_figures"),
            patterns=["{section}/{name}.{format}"],
            caption="captions/figure.rst",
            category="{section}",
            labels={"name": "{name}", "format": "{format}"},
        ),
        plots=directory("results/report_plots"),
    log:
        "logs/report.log",
    benchmark:
        "logs/report.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(500 + 0.3 * size.glyph_mb() + 0.7 * size.videos),
        runtime=minutes(6 + size.glyph_work + 0.03 * size.videos),
    params:
        stage=project.stage("report"),
        config=project.portable_settings,
        inputs=project.input_hashes,
        template=project.template_hash,
    script:
        "../scripts/report.py"
