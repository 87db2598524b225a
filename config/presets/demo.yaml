# Models that train in a minute or two on 2 cores, and clusters that suit a handful of videos.
fonts:
  shards: 2
split:
  validation: 0.15
  test: 0.15
identifier:
  steps: 400
generator:
  steps: 500
words:
  per_class: 2000
estimator:
  steps: 500
word_detector:
  steps: 500
psenet:
  steps: 300
tps:
  steps: 300
trends:
  k: 5
