rule train_identifier:
    """Train a vision transformer to tell whether two letters share a font."""
    input:
        split="results/fonts/split.parquet",
        pairs="results/fonts/pairs.parquet",
        glyphs=GLYPH_SHARDS,
    output:
        model="results/fonts/identifier/model.safetensors",
        curve="results/fonts/identifier/curve.parquet",
    log:
        "logs/train_identifier.log",
    benchmark:
        "logs/train_identifier.tsv"
    conda:
        "../envs/typelens.yaml"
    threads: 8
    resources:
        mem_mb=memory(1500 + 2 * size.glyph_mb()),
        runtime=minutes(30 + 0.72 * steps("identifier")),
        gpu=1,
    params:
        stage=project.stage("train_identifier", "identifier", "seed"),
    script:
        "../scripts/train_identifier.py"


rule evaluate_identifier:
    """Score the test pairs, at the threshold that suits the validation pairs."""
    input:
        model="results/fonts/identifier/model.safetensors",
        split="results/fonts/split.parquet",
        pairs="results/fonts/pairs.parquet",
        glyphs=GLYPH_SHARDS,
    output:
        "results/fonts/identifier/scores.parquet",
    log:
        "logs/evaluate_identifier.log",
    benchmark:
        "logs/evaluate_identifier.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(1400 + 2 * size.glyph_mb()),
        runtime=minutes(10 + 12 * size.glyph_work),
        gpu=1,
    params:
        stage=project.stage("evaluate_identifier", "seed"),
    script:
        "../scripts/evaluate_identifier.py"


rule attention_rollout:
    """Map the local style awareness of every glyph."""
    input:
        model="results/fonts/identifier/model.safetensors",
        split="results/fonts/split.parquet",
        glyphs=GLYPH_SHARDS,
    output:
        "results/fonts/attention.parquet",
    log:
        "logs/attention_rollout.log",
    benchmark:
        "logs/attention_rollout.tsv"
    conda:
        "../envs/typelens.yaml"
    threads: 8
    resources:
        mem_mb=memory(1200 + 2 * size.glyph_mb()),
        runtime=minutes(10 + 80 * size.glyph_work),
        gpu=1,
    params:
        stage=project.stage("attention_rollout"),
    script:
        "../scripts/attention_rollout.py"


rule hide_patches:
    """Test whether hiding the most attended patches hurts more than hiding others."""
    input:
        model="results/fonts/identifier/model.safetensors",
        scores="results/fonts/identifier/scores.parquet",
        attention="results/fonts/attention.parquet",
        split="results/fonts/split.parquet",
        glyphs=GLYPH_SHARDS,
    output:
        "results/fonts/identifier/hiding.parquet",
    log:
        "logs/hide_patches.log",
    benchmark:
        "logs/hide_patches.tsv"
    conda:
        "../envs/typelens.yaml"
    threads: 8
    resources:
        mem_mb=memory(1300 + 2 * size.glyph_mb()),
        runtime=minutes(10 + 35 * size.glyph_work),
        gpu=1,
    params:
        stage=project.stage("hide_patches"),
    script:
        "../scripts/hide_patches.py"
