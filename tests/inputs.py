"""Real fonts and real programs for the tests."""

import os
import subprocess
import sys
from pathlib import Path

import imageio_ffmpeg
import numpy as np

from typelens.errors import InputError
from typelens.fonts.raster import capitals
from typelens.tracking.pipeline import track_videos
from typelens.workflow.demo import font_files, font_folder

LYRICS = "hold on hold on\nhold the lantern high\nmorning finds the harbour\n"
BIN = Path(sys.executable).parent


def font(stem):
    return next(font_folder() / name for name in font_files() if Path(name).stem == stem)


def alphabets(size, *stems):
    return np.stack([capitals(font(stem), size, 0.03) for stem in stems])


def track_video(video, lyrics=None, config=None, workers=1):
    [tracked] = track_videos([video], lyrics, config, workers)
    if isinstance(tracked, InputError):
        raise tracked
    return tracked


def ffmpeg(*arguments):
    subprocess.run([imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", "-y", *map(str, arguments)], check=True)


def start(*command, **options):
    """Start a program as if the environment were activated."""
    identity = {f"GIT_{who}_{what}": "test" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")}
    environment = os.environ | identity | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    return subprocess.Popen(
        list(map(str, command)), env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options
    )


def call(*command, cwd=None, succeeds=True):
    """Run a program, and return all that it printed."""
    with start(*command, cwd=cwd) as process:
        printed = process.communicate()[0]
    assert (process.returncode == 0) == succeeds, printed[-4000:]
    assert "Traceback" not in printed, printed[-4000:]
    return printed
