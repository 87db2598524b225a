rule latent_spaces:
    """Train and test Garfinkiel's three networks, over several draws of fonts."""
    input:
        catalog="results/fonts/catalog.parquet",
        split="results/fonts/split.parquet",
    output:
        **{
            name: f"results/fonts/garfinkiel/{name}.parquet"
            for name in ("errors", "votes", "curves", "points", "fonts")
        },
    log:
        "logs/latent_spaces.log",
    benchmark:
        "logs/latent_spaces.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=3000,
        runtime=60,
    params:
        stage=project.stage("latent_spaces", "garfinkiel", "seed"),
        fonts=project.all_fonts,
        encoder=project.encoder_hash,
    script:
        "../scripts/latent_spaces.py"
