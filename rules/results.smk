# What each branch hands to the report. Its keys are the names that typelens.report reads.

EXPERIMENT_RESULTS = {
    "two_stream": {
        "fold_scores": "results/fonts/two_stream/scores.parquet",
        "fold_curves": expand("{folder}/curve.parquet", folder=FOLDS),
        "binary_glyphs": BINARY_SHARDS,
    },
    "comparisons": {
        "compared": "results/fonts/compared.parquet",
        "comparison_curves": expand("results/fonts/{model}/curve.parquet", model=["categoriser", "resnet"]),
    },
    "garfinkiel": {f"latent_{name}": path for name, path in rules.latent_spaces.output.items()},
}

FONT_RESULTS = {
    "catalog": "results/fonts/catalog.parquet",
    "glyphs": GLYPH_SHARDS,
    "split": "results/fonts/split.parquet",
    "duplicates": "results/fonts/duplicates.parquet",
    "embeddings": EMBEDDING_SHARDS,
    "map": "results/fonts/map.parquet",
    "identifier_curve": "results/fonts/identifier/curve.parquet",
    "pair_scores": "results/fonts/identifier/scores.parquet",
    "attention": "results/fonts/attention.parquet",
    "hiding": "results/fonts/identifier/hiding.parquet",
    "generator_curves": expand("{folder}/curve.parquet", folder=TRAINED_GENERATORS),
    "generated": expand("{folder}/generated.parquet", folder=GENERATORS),
    "glyph_scores": expand("{folder}/scores.parquet", folder=GENERATORS),
    "generator_contrasts": rules.contrast_generators.output[0],
    **{key: paths for name in project.config.experiments for key, paths in EXPERIMENT_RESULTS[name].items()},
}

VIDEO_RESULTS = {
    "coverage": "results/videos/coverage.parquet",
    "matches": project.of_each_video("matches"),
    "sightings": project.of_each_video("sightings"),
    "table_a1": "results/videos/table_a1.parquet",
    "word_fonts": project.of_each_video("word_fonts"),
    "taggrams": project.of_each_video("taggram"),
    "motions": "results/styles/motions.parquet",
    "windows": "results/styles/windows.parquet",
    "types": list(TYPE_TABLES.values()),
    "type_fits": expand("results/trends/{modality}_fits.parquet", modality=TYPE_TABLES),
    "biclusters": "results/trends/biclusters.parquet",
    "links": "results/trends/links.parquet",
    "findings": "results/trends/findings.parquet",
    "examples": "results/trends/examples.parquet",
    "trials": "results/trends/suggestion_trials.parquet",
}
