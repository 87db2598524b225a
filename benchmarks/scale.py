"""Runs a large project made of copies, then times idle runs of it. Usage: scale.py FONTS_DIR PROJECT OUT VIDEOS.

It has ten font files for each video. They are links to those in FONTS_DIR, and go through the whole font branch, with
brief training. The videos are links to those of the finished PROJECT, whose own artifacts are copied and adopted, so
only the jobs that join videos run. The second idle run follows a shuffle of the results' times, as after `dvc pull`.
"""

import os
import random
import shutil
import subprocess
import sys
from contextlib import chdir
from itertools import cycle
from pathlib import Path

import yaml
from timing import timed

from typelens.folders import FONT_SUFFIXES, list_files, lyrics_beside
from typelens.workflow.project import Project

FONTS_A_VIDEO = 10
BRIEFLY = {name: {"steps": 20} for name in ("identifier", "generator", "two_stream", "categoriser", "resnet")}
RUN = [sys.executable, "-m", "typelens", "run"]


def link_inputs(fonts: Path, videos: list[Path], count: int) -> None:
    for folder in ("fonts", "videos", "config"):
        Path(folder).mkdir()
    for number, name in zip(range(FONTS_A_VIDEO * count), cycle(list_files(fonts, FONT_SUFFIXES))):
        Path(f"fonts/{number}-{Path(name).name}").symlink_to(fonts / name)
    for number, video in zip(range(count), cycle(videos)):
        for path in filter(None, (video, lyrics_beside(video))):
            Path(f"videos/{number}-{path.name}").symlink_to(path)
    paths = {"fonts": {"path": "fonts", "shards": 8}, "videos": {"path": "videos"}}
    settings = {"preset": "demo", "trends": {"k": 10}, **paths, **BRIEFLY}
    Path("config/config.yaml").write_text(yaml.safe_dump(settings), encoding="utf-8")


def main(fonts: Path, source: Path, out: Path, count: int) -> None:
    with chdir(source):
        project = Project({})
        folder = Path(project.places.videos or ".").resolve()
        results = {folder / file: source / "results/videos" / name for name, file in project.video_files(None).items()}
    out.mkdir()
    os.chdir(out)
    link_inputs(fonts, list(results), count)
    for name, file in Project({}).video_files(None).items():
        shutil.copytree(results[Path("videos", file).readlink()], f"results/videos/{name}")
    shutil.copy(source / "results/styles/musicnn.json", "results/styles")
    subprocess.run([*RUN, "--touch", "--until", "interpolate", "word_fonts", "tag_music"], check=True)
    subprocess.run(RUN, check=True)
    report("after a run")
    report("again")
    for path in Path("results").rglob("*"):
        os.utime(path, (time := random.randrange(10**9), time))
    report("with shuffled times")
    print(f"The report has {Path('results/report.html').stat().st_size / 1e6:.1f} MB")


def report(when: str) -> None:
    run = timed(RUN)
    assert "Nothing to be done" in run.printed
    print(f"Idle {when}: {run.seconds:.1f} s, {run.megabytes:.0f} MB", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), Path(sys.argv[3]), int(sys.argv[4]))
