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
        mem_mb=memory(1100),
        runtime=minutes(10 + 0.012 * steps("garfinkiel") * project.config.garfinkiel.draws),
    params:
        stage=project.stage("latent_spaces", "garfinkiel", "seed"),
        fonts=project.all_fonts,
        encoder=project.encoder_hash,
    script:
        "../scripts/latent_spaces.py"
