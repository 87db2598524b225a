# For the psenet detector. mmcv's compiled operators come only from conda-forge, and need NumPy 1.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - mmcv=2.0.1
  - mmengine=0.10.7
  - numpy=1.26.4
  - pytorch=2.0.0
  - torchvision=0.15.2
  - pip
  - pip:
      - mmdet==3.1.0
      - mmocr==1.0.1
      - numpy==1.26.4
      - opencv-python==4.11.0.86
