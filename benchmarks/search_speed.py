"""Times `same`, `similar` and `explain`, as commands and as functions. Usage: search_speed.py FONTS.

The 10,000 faces are links to the folder's fonts, repeated; each link is indexed as a file of its own.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import pandas as pd
from PIL import Image, ImageOps

from typelens import api
from typelens.fonts.pairs import pairs_among
from typelens.fonts.raster import capitals, ink, open_font

PAIR_FACES = 270  # 7,020 pictures and 175,500 pairs
INDEXED_FACES = 10_000


def timed(name: str, work: Callable[[], object], repeats: int = 1) -> None:
    seconds = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - started)
    print(f"{name}: {np.median(seconds):.4f} s", flush=True)


def command(*arguments: str) -> Callable[[], object]:
    return partial(subprocess.run, [sys.executable, "-m", "typelens", *arguments], check=True, capture_output=True)


def main(folder: Path) -> None:
    usable = api.fonts(folder).query("status == 'ok' and axes == ''")["file"].tolist()
    for number, file in enumerate(usable[:: max(1, len(usable) // PAIR_FACES)][:PAIR_FACES]):
        for letter, glyph in enumerate(capitals(folder / file, 224, 5 / 224)):
            Image.fromarray(255 - glyph).save(f"{number}-{letter}.png")
    pairs = pairs_among(np.arange(min(len(usable), PAIR_FACES)), np.random.default_rng(0)).astype(str)
    pd.DataFrame({s: pairs[f"face_{s}"] + "-" + pairs[f"letter_{s}"] + ".png" for s in "ab"}).to_csv("pairs.csv")
    timed(f"same --pairs, {len(pairs):,} pairs", command("same", "--pairs", "pairs.csv", "--out", "same.csv"))
    timed("same, two pictures", command("same", "0-0.png", "1-1.png"), 3)
    timed("api.same", partial(api.same, "0-0.png", "1-1.png"), 50)
    Path("fonts").mkdir()
    for number, file in enumerate(islice(cycle(usable), INDEXED_FACES)):
        Path("fonts", f"{number}{Path(file).suffix}").symlink_to(folder / file)
    font = str(folder / usable[0])
    ImageOps.expand(ink(open_font(Path(font), 80), "Whispering") or Image.new("L", (1, 1)), 10).save("word.jpg")
    search = partial(command, "similar", "--in", "fonts")
    timed(f"similar, first run over {INDEXED_FACES:,} faces", search("word.jpg"))
    timed("similar, a picture", search("word.jpg"), 3)
    timed("similar, a font", search(font), 3)
    Path("fonts", "new.ttf").symlink_to(font)
    timed("similar, after a new font", search("word.jpg"))
    index = api.FontIndex("fonts")
    timed("FontIndex.similar, a picture", partial(index.similar, "word.jpg"), 30)
    timed("FontIndex.similar, a font", partial(index.similar, font), 30)
    timed("FontIndex.similar, a font, hiding its family", partial(index.similar, font, hide_family=True), 30)
    timed("explain, a font", command("explain", font, "--out", "heat.png"))


if __name__ == "__main__":
    fonts = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TYPELENS_CACHE"] = scratch
        os.chdir(scratch)
        main(fonts)
