# The libraries of the main environment, pinned, for `--sdm conda`. Scripts import typelens itself from the
# environment that runs Snakemake.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - av==18.1.1
      - beautifulsoup4==4.15.0
      - dtaidistance==2.5.1
      - ffmpeg-python==0.2.0
      - fonttools[woff]==4.69.1
      - imageio-ffmpeg==0.8.2
      - jinja2==3.1.6
      - joblib==1.6.0
      - kmedoids==0.5.5
      - matplotlib==3.11.2
      - numpy==2.4.6
      - onnxruntime==1.32.0
      - opencv-python-headless==5.1.0.95
      - pandas==3.1.2
      - pillow==13.0.0
      - platformdirs==4.16.0
      - pyarrow==27.0.0
      - pydantic==2.14.4
      - pysubs2==1.8.1
      - pyyaml==6.0.5
      - rapidfuzz==4.0.1
      - rapidocr==3.10.0
      - safetensors==0.8.0
      - scikit-image==0.26.0
      - scikit-learn==1.9.1
      - scipy==1.17.1
      - timm==1.0.32
      - torch==2.14.1
      - torchvision==0.29.1
      - tqdm==4.70.2
