# Submits to SLURM. The account and partition are the cluster's defaults; docs/cluster.md shows how to set others.
executor: slurm
jobs: 100
# The most cores of one job. A group's members that do not fit side by side run in turn.
cores: 8
local-cores: 1
# Each retry asks for twice the memory and time.
retries: 2
latency-wait: 60
# sacct needs an accounting database, and Snakemake waits for ever on a cluster that has none.
slurm-status-command: squeue
slurm-init-seconds-before-status-checks: 10

# A SLURM job costs seconds, so short ones travel together. A failure loses its whole group, so OCR and training go alone.
groups:
  glyphs: shard
  binary_glyphs: shard
  embed_faces: shard
  catalog: collection
  near_duplicates: collection
  split: collection
  pairs: collection
  collection_map: collection
  copy_nearest: collection
  generate_glyphs: generated
  evaluate_generator: generated
  demo_video: demo
  tag_music: music
  match_lyrics: words
  track_words: words
  interpolate: words
  word_fonts: words
  score_tracks: words
  word_timings: words
  coverage: trends
  table_a1: trends
  trajectories: trends
  motions: trends
  windows: trends
  motion_vectors: trends
  font_vectors: trends
  music_vectors: trends
  style_types: trends
  cooccurrence: trends
  biclusters: trends
  findings: trends
  examples: trends
  suggestion_trials: trends
group-components:
  shard: 4
  demo: 8
  music: 16
  words: 8
