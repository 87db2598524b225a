# What each branch hands to the report. Its keys are the names that typelens.report reads.

GENERATORS = expand("results/fonts/generators/{loss}", loss=dict.fromkeys(project.config.generator.losses))

FONT_RESULTS = {
    "catalog": "results/fonts/catalog.parquet",
    "glyphs": GLYPH_SHARDS,
    "split": "results/fonts/split.parquet",
    "identifier_curve": "results/fonts/identifier/curve.parquet",
    "pair_scores": "results/fonts/identifier/scores.parquet",
    "attention": "results/fonts/attention.parquet",
    "generator_curves": expand("{folder}/curve.parquet", folder=GENERATORS),
    "generated": expand("{folder}/generated.parquet", folder=GENERATORS),
    "glyph_scores": expand("{folder}/scores.parquet", folder=GENERATORS),
}

VIDEO_RESULTS = {
    "coverage": "results/videos/coverage.parquet",
    "sightings": project.of_each_video("sightings"),
    "table_a1": "results/videos/table_a1.parquet",
    "word_fonts": project.of_each_video("word_fonts"),
    "taggrams": project.of_each_video("taggram"),
    "motions": "results/styles/motions.parquet",
    "windows": "results/styles/windows.parquet",
    "motion_types": "results/trends/motion_types.parquet",
    "font_types": "results/trends/font_types.parquet",
    "music_types": "results/trends/music_types.parquet",
    "biclusters": "results/trends/biclusters.parquet",
}
