rule train_completer:
    """Train the network behind `complete` on this project's fonts."""
    input:
        catalog="results/fonts/catalog.parquet",
        split="results/fonts/split.parquet",
    output:
        model="results/fonts/completer/model.safetensors",
        curve="results/fonts/completer/curve.parquet",
    log:
        "logs/train_completer.log",
    benchmark:
        "logs/train_completer.tsv"
    conda:
        "../envs/typelens.yaml"
    threads: 8
    resources:
        mem_mb=memory(1400 + 0.4 * size.fonts),
        runtime=minutes(60 + 0.4 * steps("completer")),
        gpu=1,
    params:
        stage=project.stage("train_completer", "completer", "seed"),
        fonts=project.all_fonts,
    script:
        "../scripts/train_completer.py"


rule export_completer:
    """Turn the trained completer into an ONNX file, like the shipped one."""
    input:
        model="results/fonts/completer/model.safetensors",
    output:
        "results/fonts/completer/completer.onnx",
    log:
        "logs/export_completer.log",
    benchmark:
        "logs/export_completer.tsv"
    conda:
        "../envs/typelens.yaml"
    resources:
        mem_mb=memory(1000),
        runtime=minutes(30),
    params:
        stage=project.stage("export_completer"),
    script:
        "../scripts/export_completer.py"
