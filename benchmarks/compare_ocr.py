"""Tracks a folder of videos with each detector and recogniser, on sampled frames, and scores them.

Usage: compare_ocr.py VIDEOS_DIR CRAFT_PTH READS_PER_SECOND [DETECTORS/RECOGNISER...]. Each video has NAME.truth.csv.
"""

import sys
import time
from pathlib import Path

import numpy as np
from joblib import cpu_count

from typelens.config.load import load_config
from typelens.errors import InputError
from typelens.folders import truth_files
from typelens.tracking.evaluation import count_boxes
from typelens.tracking.pipeline import track_videos
from typelens.tracking.truth import read_truth

CHOICES = ["fast/ppocr", "ppocr/ppocr", "craft/ppocr", "psenet/ppocr", "fast/tps", "psenet,craft/tps"]


def main(folder: Path, craft: str, rate: float, choices: list[str]) -> None:
    videos = sorted(folder.glob("*.mp4"))
    print("| Detector | Recogniser | Precision | Recall | F | Seconds |\n|---|---|--:|--:|--:|--:|")
    for detector, recogniser in (choice.split("/") for choice in choices):
        settings = {"frames": {"reads_per_second": rate}, "detection": {"detector": detector, "recogniser": recogniser}}
        started = time.perf_counter()
        results = list(
            track_videos(videos, None, load_config(settings, {"weights": {"craft": {"source": craft}}}), cpu_count())
        )
        seconds, counts = time.perf_counter() - started, np.zeros(3)
        for video, tracked in zip(videos, results, strict=True):
            if isinstance(tracked, InputError):
                raise tracked
            counts += count_boxes(tracked.tracks, *read_truth(truth_files(video, None), (1, 1), 0))
        right, wrong, missed = counts
        figures = right / (right + wrong), right / (right + missed), 2 * right / (2 * right + wrong + missed)
        print(
            f"| `{detector}` | `{recogniser}` | {' | '.join(f'{x:.3f}' for x in figures)} | {seconds:.0f} |", flush=True
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], float(sys.argv[3]), sys.argv[4:] or CHOICES)
