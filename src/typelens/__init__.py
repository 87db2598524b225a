"""Design tendencies in fonts and lyric videos."""

import os

# These libraries report home unless told otherwise before they are imported.
os.environ.update(ORT_DISABLE_TELEMETRY="1", DVC_NO_ANALYTICS="1", HF_HUB_DISABLE_TELEMETRY="1")
# By default OpenMP's idle threads spin, which makes training ten times slower when another program takes a core.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
# Snakemake gives a rule's threads in this variable, which every library but OpenCV obeys.
if os.environ.get("OMP_NUM_THREADS", "").isdigit():
    os.environ.setdefault("OPENCV_FOR_THREADS_NUM", os.environ["OMP_NUM_THREADS"])
