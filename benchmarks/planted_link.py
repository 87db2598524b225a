"""Renders lyric videos in which the music decides the font's class, and the motion is left to chance.

Usage: planted_link.py OUT_DIR [VIDEOS] [SHARE]. The link holds in that share of the videos (30 and 0.7 by default);
the others get any font. Writes NAME.mp4 and NAME.txt, all synthetic. Then run `typelens run` on them.
"""

import sys
from pathlib import Path

import numpy as np

from typelens.atomic import write_text
from typelens.synth.song import render_song
from typelens.synth.typography import MOTIONS
from typelens.synth.video import Look
from typelens.workflow.demo import font_files, font_folder, video_plans

SECONDS = 45
LINKS = {
    "techno": ("Poppins-Medium", "Lato-Bold", "Questrial-Regular"),
    "ambient": ("CrimsonText-Regular", "Cardo-Regular", "Arvo-Regular"),
    "rock": ("Pacifico-Regular", "Satisfy-Regular", "Kalam-Bold"),
}


def main(out: Path, count: int, share: float) -> None:
    rng, plans = np.random.default_rng(0), list(video_plans().values())
    files = {Path(name).stem: font_folder() / name for name in font_files()}
    linked = rng.permutation(count) < share * count
    for number in range(count):
        music, plan = list(LINKS)[number % len(LINKS)], plans[rng.integers(len(plans))]
        font = rng.choice(LINKS[music if linked[number] else rng.choice(list(LINKS))])
        motion = rng.choice(list(MOTIONS))
        look = Look(files[font], motion, plan["colour"], plan["ground"], (640, 360), em=rng.uniform(0.09, 0.13))
        name = out / f"{number:02}-{music}-{font}-{motion}"
        render_song(name.with_suffix(".mp4"), plan["lyrics"], look, music, SECONDS, seed=number)
        write_text(name.with_suffix(".txt"), plan["lyrics"])


if __name__ == "__main__":
    folder, count, share = (*sys.argv[1:], *("30", "0.7")[len(sys.argv) - 2 :])
    main(Path(folder), int(count), float(share))
