# One stage, so that the DAG is written once. Snakemake decides what is out of date, by the metadata kept here.
stages:
  workflow:
    cmd: typelens run
    always_changed: true
    outs:
      - results/demo: {persist: true}
      - results/fonts: {persist: true}
      - results/videos: {persist: true}
      - results/styles: {persist: true}
      - results/trends: {persist: true}
      - results/report.html: {persist: true}
      - results/report_figures: {persist: true}
      - results/report_plots: {persist: true}
      - .snakemake/metadata: {persist: true}
    metrics:
      - results/metrics.json: {persist: true}

plots:
  - results/report_plots/scores.csv: {template: bar_horizontal, x: value, y: score, title: Scores}
  - results/report_plots/curves: {x: step, y: loss}
