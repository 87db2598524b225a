# musicnn as its makers wrote it, for benchmarks/music_speed.py.
# Its own pin of NumPy cannot be met, so add it afterwards: pip install --no-deps musicnn==0.1.0
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - librosa==0.11.0
      - numpy==1.26.4
      - tensorflow-cpu==2.15.1
