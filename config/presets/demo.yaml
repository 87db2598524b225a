# Models that train in a minute or two on 2 cores, and clusters that suit a handful of videos.
fonts:
  shards: 2
split:
  validation: 0.15
  test: 0.15
identifier:
  backbone: compact_vit
  steps: 300
  batch: 64
  learning_rate: 3.0e-3
two_stream:
  folds: 2
  steps: 120
categoriser:
  steps: 150
  learning_rate: 2.0e-3
resnet:
  pretrained: false
  steps: 60
garfinkiel:
  draws: 2
encoder:
  steps: 200
  batch: 64
generator:
  model: [fannet]
  losses: [l1, style_weighted]
  steps: 500
generator_scores:
  lpips_letters: 0
completer:
  steps: 200
words:
  per_class: 200
estimator:
  networks: [encoder]
  steps: 300
word_detector:
  steps: 500
psenet:
  steps: 300
tps:
  steps: 300
trends:
  k: 5
