"""Times tagging whole songs against musicnn itself, both warm and by turns, and compares their tags.

Usage: music_speed.py PYTHON SONG..., where PYTHON is that of the environment benchmarks/musicnn.yaml.
"""

import json
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from joblib import cpu_count

from typelens.styles.tables import MUSIC_TAGS
from typelens.styles.taggram import tag_music

ROUNDS = 5  # after one to warm up
PEER = """
import contextlib, json, sys, time
from musicnn.extractor import extractor
for line in sys.stdin:
    started = time.perf_counter()
    with contextlib.redirect_stdout(sys.stderr):
        tags = extractor(line.strip(), model="MTT_musicnn", extract_features=False)[0]
    print(json.dumps([time.perf_counter() - started, tags.tolist()]), flush=True)
"""


def main(python: str, songs: list[Path]) -> None:
    pipe = subprocess.PIPE
    with subprocess.Popen([python, "-c", PEER], stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True) as peer:
        assert peer.stdin and peer.stdout
        for song in songs:
            seconds = []
            for _ in range(1 + ROUNDS):
                print(song, file=peer.stdin, flush=True)
                theirs, reference = json.loads(peer.stdout.readline())
                started = time.perf_counter()
                taggram = tag_music(song, cpu_count())
                seconds.append((time.perf_counter() - started, theirs))
            ours, theirs = np.median(seconds[1:], 0)
            gap = np.nanmax(np.abs(taggram[list(MUSIC_TAGS)].to_numpy() - reference))
            print(f"{song.name}: {ours:.2f} s against {theirs:.2f} s, {theirs / ours:.1f}×; tags within {gap:.5f}")


if __name__ == "__main__":
    main(sys.argv[1], list(map(Path, sys.argv[2:])))
