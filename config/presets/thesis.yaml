# The values of Haraguchi's thesis, for GPU nodes. It gives no training lengths, so the `steps` are ours.
glyphs:
  size: 224
  margin: 0.0223  # 5 px
split:
  validation: 0.1
  test: 0.1
identifier:
  method: pair_classifier
  backbone: vit_base_patch16_224.augreg_in21k
  ink_only: false
  all_pairs: false
  <<: &fine_tuning
    batch: 64
    learning_rate: 1.0e-5
    weight_decay: 0
    optimiser: adamw
    schedule: constant
    steps: 60000
categoriser: *fine_tuning
resnet:
  <<: *fine_tuning
  all_pairs: false
two_stream:  # its text gives no layer widths either
  width: 32
  hidden: 512
  dropout: 0.5
  all_pairs: false
  batch: 64
  learning_rate: 3.0e-4
  optimiser: adamw
  steps: 200000
generator:
  alpha: 0.1
  references: 5
  batch: 64
  steps: 100000
emd:
  width: 64
  mixer: 512
srivatsan:  # the widths are ours: we could not confirm the paper's
  width: 64
generator_scores:
  lpips_letters: 25
estimator:
  networks: [resnet18]
  steps: 50000
frames:
  reads_per_second: null
detection:
  detector: [psenet, craft]
  recogniser: tps
matching:
  max_skip: 41.7  # 1,000 frames at 24 fps
windows:
  length: 30
  hop: 5
motion:
  durations: [0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0]
  medoids: 10
  word_height: null
trends:
  k: 10
