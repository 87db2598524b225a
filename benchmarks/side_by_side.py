"""Times `typelens track` and a peer on a folder of videos, as whole commands, and scores both.

Usage: side_by_side.py PEER_SCRIPT SCORER_SCRIPT VIDEOS_DIR OUT_DIR. The peer is called as
`python PEER_SCRIPT OUT_DIR/peer VIDEO...`, and the scorer as `python SCORER_SCRIPT VIDEOS_DIR TRACKS_DIR`.
"""

import subprocess
import sys
import time
from pathlib import Path


def main(peer: str, scorer: str, folder: Path, out: Path) -> None:
    videos = sorted(map(str, folder.glob("*.mp4")))
    (out / "typelens").mkdir(parents=True, exist_ok=True)
    commands = {
        "typelens": ["-m", "typelens", "track", *videos, "--out", str(out / "typelens")],
        "peer": [peer, str(out / "peer"), *videos],
    }
    seconds = {}
    for name, command in commands.items():
        started = time.perf_counter()
        subprocess.run([sys.executable, *command], check=True, capture_output=True)
        seconds[name] = time.perf_counter() - started
        print(f"{name}: {seconds[name]:.1f} s", flush=True)
        subprocess.run([sys.executable, scorer, folder, out / name], check=True)
    print(f"typelens is {seconds['peer'] / seconds['typelens']:.1f} times as fast")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], Path(sys.argv[3]), Path(sys.argv[4]))
