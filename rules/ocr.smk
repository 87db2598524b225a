rule train_word_detector:
    """Train the default word detector on synthetic scenes."""
    input:
        catalog="results/fonts/catalog.parquet",
        split="results/fonts/split.parquet",
    output:
        model="results/fonts/word_detector/model.safetensors",
        curve="results/fonts/word_detector/curve.parquet",
    log:
        "logs/train_word_detector.log",
    benchmark:
        "logs/train_word_detector.tsv"
    conda:
        "../envs/typelens.yaml"
    threads: 8
    resources:
        mem_mb=memory(1400 + 0.2 * min(size.fonts, 3000)),
        runtime=minutes(60 + 0.14 * steps("word_detector")),
        gpu=1,
    params:
        stage=project.stage("train_word_detector", "word_detector", "seed"),
        fonts=project.all_fonts,
    script:
        "../scripts/train_word_detector.py"


rule export_word_detector:
    """Turn the trained word detector into the 8-bit ONNX file that tracking runs."""
    input:
        model="results/fonts/word_detector/model.safetensors",
        catalog="results/fonts/catalog.parquet",
        split="results/fonts/split.parquet",
    output:
        "results/fonts/word_detector/fast.onnx",
    log:
        "logs/export_word_detector.log",
    benchmark:
        "logs/export_word_detector.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(1100),
        runtime=minutes(45),
    params:
        stage=project.stage("export_word_detector", "seed"),
        fonts=project.all_fonts,
    script:
        "../scripts/export_word_detector.py"


rule train_psenet:
    """Train a small PSENet on synthetic scenes."""
    input:
        catalog="results/fonts/catalog.parquet",
        split="results/fonts/split.parquet",
    output:
        model="results/fonts/psenet/model.safetensors",
        curve="results/fonts/psenet/curve.parquet",
    log:
        "logs/train_psenet.log",
    benchmark:
        "logs/train_psenet.tsv"
    conda:
        "../envs/typelens.yaml"
    threads: 8
    resources:
        mem_mb=memory(1400 + 0.2 * min(size.fonts, 3000)),
        runtime=minutes(60 + 0.57 * steps("psenet")),
        gpu=1,
    params:
        stage=project.stage("train_psenet", "psenet", "seed"),
        fonts=project.all_fonts,
    script:
        "../scripts/train_psenet.py"


rule train_tps:
    """Train a small TPS-ResNet-BiLSTM-Attn on synthetic scenes."""
    input:
        catalog="results/fonts/catalog.parquet",
        split="results/fonts/split.parquet",
    output:
        model="results/fonts/tps/model.safetensors",
        curve="results/fonts/tps/curve.parquet",
    log:
        "logs/train_tps.log",
    benchmark:
        "logs/train_tps.tsv"
    conda:
        "../envs/typelens.yaml"
    threads: 8
    resources:
        mem_mb=memory(1400 + 0.2 * min(size.fonts, 3000)),
        runtime=minutes(60 + 0.33 * steps("tps")),
        gpu=1,
    params:
        stage=project.stage("train_tps", "tps", "seed"),
        fonts=project.all_fonts,
    script:
        "../scripts/train_tps.py"
