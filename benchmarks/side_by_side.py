"""Times `typelens track` and a peer on the same videos, as whole commands.

Usage: side_by_side.py PEER_SCRIPT OUT_DIR VIDEO... The peer is called as `python PEER_SCRIPT OUT_DIR/peer VIDEO...`.
"""

import subprocess
import sys
import time
from pathlib import Path


def main(peer: str, out: Path, videos: list[str]) -> None:
    (out / "typelens").mkdir(parents=True, exist_ok=True)
    commands = {
        "typelens": ["-m", "typelens", "track", *videos, "--out", str(out / "typelens")],
        "peer": [peer, str(out / "peer"), *videos],
    }
    for name, command in commands.items():
        started = time.perf_counter()
        subprocess.run([sys.executable, *command], check=True, capture_output=True)
        print(f"{name}: {time.perf_counter() - started:.1f} s")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), sys.argv[3:])
