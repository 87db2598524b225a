"""Scores `typelens style` on Google's three categories, with words that Pillow draws in families it never saw.

Usage: style_categories.py FONTS_DIR, a folder with labels. The pictures are synthetic, and independent of the
training's: English words in two colours, of 20 to 100 px, with margins from none to loose.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from PIL import ImageOps

from typelens.api import fonts
from typelens.fonts.raster import ink, open_font
from typelens.layout import SHIPPED_ESTIMATOR
from typelens.styles.estimator import FontEstimator
from typelens.styles.font_classes import CATEGORY_CLASSES
from typelens.workflow.demo import video_plans

WORDS_A_FAMILY = 40


def main(folder: Path) -> None:
    faces, rng = fonts(folder), np.random.default_rng(0)
    seen = faces["family"].isin(FontEstimator(SHIPPED_ESTIMATOR).notes["families"])
    faces = faces[(faces["status"] == "ok") & faces["category"].isin(CATEGORY_CLASSES) & ~seen]
    drawn = faces.groupby("family").sample(WORDS_A_FAMILY, replace=True, random_state=0).reset_index(drop=True)
    words = sorted({word for plan in video_plans().values() for word in plan["lyrics"].split() if len(word) > 2})
    with tempfile.TemporaryDirectory() as scratch:
        for face in drawn.itertuples():
            size, text = int(rng.integers(20, 100)), str(rng.choice(words))
            text = [text.upper(), text.title(), text.lower()][rng.integers(3) * face.lowercase]
            word = ink(open_font(folder / face.file, size, face.font_index, face.axes), text)
            assert word
            ground, colour = rng.permutation([rng.integers(0, 100, 3), rng.integers(156, 256, 3)])
            framed = ImageOps.expand(word, int(size * rng.choice([0, 0.1, 0.3, 1])))
            ImageOps.colorize(framed, tuple(ground), tuple(colour)).save(f"{scratch}/{face.Index}.png")
        command = [sys.executable, "-m", "typelens", "style", *(f"{n}.png" for n in drawn.index), "--out", "out.csv"]
        started = time.perf_counter()
        subprocess.run(command, check=True, cwd=scratch)
        print(f"{len(drawn):,} pictures in {time.perf_counter() - started:.1f} s")
        found = pd.read_csv(f"{scratch}/out.csv")[list(CATEGORY_CLASSES.values())].idxmax(axis=1)
    drawn["right"] = found == drawn["category"].map(CATEGORY_CLASSES)
    scores = drawn.groupby("category").agg(families=("family", "nunique"), recall=("right", "mean"))
    print(scores.round(3), f"balanced accuracy {scores['recall'].mean():.1%}", sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
