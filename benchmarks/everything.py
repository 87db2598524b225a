"""Times every command, public function and rule, on an input and on a tenth of it. Usage: everything.py FONTS OUT.

FONTS needs labels.csv. The videos, the sound and the pictures are synthetic, and are drawn in those fonts. Every
network trains for 20 steps, so the training rules show their set-up and memory, and not a real training's time.
"""

import os
import shlex
import sys
from contextlib import chdir
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import pandas as pd
import yaml
from PIL import Image, ImageOps
from rule_costs import rule_costs
from scipy.io import wavfile
from timing import timed

from typelens import api
from typelens.config.schema import Config, Training
from typelens.folders import FONT_SUFFIXES, LABEL_SHEET, list_files
from typelens.fonts.raster import ink, open_font
from typelens.synth import music
from typelens.synth.song import render_song
from typelens.synth.video import Look
from typelens.workflow.demo import video_plans

# Of the small input.
VIDEOS, VIDEO_SECONDS, SONG_SECONDS, PICTURES, COMPLETED = 2, 30, 180, 200, 5
TARGETS = "all timings overlays encoder completer estimator word_detector"
TARGETS += " results/fonts/psenet/model.safetensors results/fonts/tps/model.safetensors"
COMMANDS = {
    "`--help`": "--help",
    "`init`": "init study --fonts fonts --videos videos",
    "`fetch`": "fetch -d study",
    "`run`": f"run -d study {TARGETS}",
    "`run`, idle": f"run -d study {TARGETS}",
    "`prune`": "prune -d study",
    "`fonts`": "fonts fonts --out fonts.csv",
    "`track`": "track videos/*.mp4 --out tracks",
    "`tag`": "tag song.wav --out tags.csv",
    "`style`": "style pictures/*.png --out styles.csv",
    "`same`": "same --pairs pairs.csv --out same.csv",
    "`similar`, first": "similar pictures/0.png --in fonts",
    "`similar`": "similar pictures/0.png --in fonts",
    "`explain`": "explain large.png --out heat.png",
    "`complete`": "complete drafts/* --out done",
    "`suggest`": "suggest song.wav -d study",
}
FUNCTIONS = {  # each is timed after its imports, and after the statement before its semicolon
    "fonts": "; api.fonts('fonts')",
    "same": "; api.same('large.png', 'pictures/0.png')",
    "same_pairs": "pairs = pd.read_csv('pairs.csv').to_numpy(); api.same_pairs(pairs)",
    "similar": "; api.similar('pictures/0.png', 'fonts')",
    "FontIndex.similar": "index = api.FontIndex('fonts'); index.similar('pictures/0.png')",
    "specimen_sheet": "rows = (index := api.FontIndex('fonts')).similar('large.png'); api.specimen_sheet(index, rows)",
    "explain": "; api.explain('large.png')",
    "complete": "; [api.complete(path) for path in Path('drafts').iterdir()]",
}
Costs = dict[str, tuple[float, float]]


def make_inputs(fonts: Path, scale: int) -> None:
    for folder in ("fonts", "videos", "pictures", "drafts"):
        Path(folder).mkdir()
    for name in [LABEL_SHEET, *list_files(fonts, FONT_SUFFIXES)[:: 10 // scale]]:
        Path("fonts", Path(name).name).symlink_to(fonts / name)
    faces = api.fonts("fonts").query("status == 'ok' and lowercase").sample(frac=1, random_state=0)
    for number, file in enumerate(islice(cycle(faces["file"]), scale * PICTURES)):
        drawn = ink(open_font(Path("fonts", file), 60), "Marigold") or Image.new("L", (1, 1))
        ImageOps.expand(drawn, 10).save(f"pictures/{number}.png")
        if number < scale * COMPLETED:
            Path(f"drafts/{number}").mkdir()
            for letter in "HORSE":
                drawn = ink(open_font(Path("fonts", file), 200), letter) or drawn
                ImageOps.expand(drawn, 10).save(f"drafts/{number}/{letter}.png")
    word = Image.open("pictures/0.png")
    word.resize((round(word.width * 4 * scale**0.5), round(word.height * 4 * scale**0.5))).save("large.png")
    rng = np.random.default_rng(0)
    pairs = pd.DataFrame(rng.integers(scale * PICTURES, size=(10 * scale * PICTURES, 2)), columns=["a", "b"])
    ("pictures/" + pairs.astype(str) + ".png").to_csv("pairs.csv", index=False)
    wavfile.write("song.wav", music.RATE, np.tile(music.compose("rock", SONG_SECONDS, rng), scale))
    plain = faces.query("category in ('serif', 'sans-serif')")["file"]
    for number, file, plan in zip(range(scale * VIDEOS), cycle(plain), cycle(video_plans().values())):
        look, video = Look(Path("fonts", file), plan["motion"], size=(1280, 720)), Path(f"videos/{number}.mp4")
        truth = render_song(video, plan["lyrics"], look, plan["music"], VIDEO_SECONDS, 100 + number)
        truth.to_csv(video.with_suffix(".truth.csv"), index=False)
        video.with_suffix(".txt").write_text(plan["lyrics"], encoding="utf-8")


def measure() -> Costs:
    costs: Costs = {}
    for name, command in COMMANDS.items():
        costs[f"Command {name}"] = timed(["sh", "-c", f"exec {shlex.quote(sys.executable)} -m typelens {command}"])[:2]
        if name == "`init`":
            with Path("study/config/config.yaml").open("a", encoding="utf-8") as config:
                yaml.safe_dump({key: {"steps": 20} for key, own in Config() if isinstance(own, Training)}, config)
    for name, code in FUNCTIONS.items():
        before, _, work = code.rpartition("; ")
        imports = "import time, pandas as pd; from pathlib import Path; from typelens import api"
        lines = imports, before, "started = time.perf_counter()", work, "print(time.perf_counter() - started)"
        run = timed([sys.executable, "-c", "\n".join(lines)])
        costs[f"`api.{name}`"] = float(run.printed.split()[-1]), run.megabytes
    return costs | {f"Rule `{row.Index}`": (row.total, row.mb) for row in rule_costs(Path("study")).itertuples()}


def main(fonts: Path, out: Path) -> None:
    sizes = []
    for scale in (1, 10):
        (folder := out / str(scale)).mkdir(parents=True)
        os.environ["TYPELENS_CACHE"] = str(folder / "cache")
        with chdir(folder):
            make_inputs(fonts, scale)
            sizes.append(measure())
    print("| | Small, s | Large, s | Small, MB | Large, MB |\n|---|--:|--:|--:|--:|")
    for name, (seconds, megabytes) in sizes[1].items():
        small = sizes[0][name]
        print(f"| {name} | {small[0]:.2f} | {seconds:.2f} | {small[1]:.0f} | {megabytes:.0f} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
