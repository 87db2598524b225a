"""Time, busy cores and peak memory of `typelens track` on one long video.

Usage: long_video.py CLIP OUT_DIR MINUTES... The clip, its lyrics and its true boxes are repeated to each length, as
OUT_DIR/MINUTES/long.*, and the tracks are written beside them.
"""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import ffmpeg
import imageio_ffmpeg
import pandas as pd
import psutil

from typelens.media.video import open_video


def repeat(clip: Path, video: Path, minutes: float) -> None:
    with open_video(clip) as opened:
        count = round(60 * minutes / opened.stated_duration)
        frames = sum(1 for _ in opened.frames())
    video.parent.mkdir(parents=True, exist_ok=True)
    command = ffmpeg.input(f"file:{clip}", stream_loop=count - 1).output(f"file:{video}", c="copy")
    command.run(imageio_ffmpeg.get_ffmpeg_exe(), quiet=True, overwrite_output=True)
    lyrics, truth = clip.with_suffix(".txt").read_text(encoding="utf-8"), pd.read_csv(clip.with_suffix(".truth.csv"))
    video.with_suffix(".txt").write_text(f"{lyrics}\n" * count, encoding="utf-8")
    words = len(lyrics.split())
    copies = [
        truth.assign(frame=truth["frame"] + n * frames, word_index=truth["word_index"] + n * words)
        for n in range(count)
    ]
    pd.concat(copies).to_csv(video.with_suffix(".truth.csv"), index=False)


def measure(video: Path) -> str:
    started, busy = time.perf_counter(), sum(os.times()[2:4])
    command = psutil.Popen(
        [sys.executable, "-m", "typelens", "track", video, "--out", video.with_suffix(".csv")],
        stderr=subprocess.DEVNULL,
    )
    peaks: dict[int, int] = {}
    while command.poll() is None:
        with suppress(psutil.Error, OSError, IndexError):  # a process may end meanwhile
            for process in (command, *command.children()):
                peaks[process.pid] = int(Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0])
        time.sleep(0.2)
    if command.returncode:
        sys.exit(f"tracking {video} failed")
    seconds, main_peak = time.perf_counter() - started, peaks.pop(command.pid) // 1024
    cores, worker_peak = (sum(os.times()[2:4]) - busy) / seconds, max(peaks.values()) // 1024
    return f"{seconds:.0f} s, {cores:.2f} cores busy, largest worker {worker_peak} MB, main process {main_peak} MB"


if __name__ == "__main__":
    for length in sys.argv[3:]:
        repeat(Path(sys.argv[1]), path := Path(sys.argv[2], length, "long.mp4"), float(length))
        print(f"{length} min: {measure(path)}", flush=True)
