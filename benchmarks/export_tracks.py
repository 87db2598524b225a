"""Writes a finished project's tracks as NAME.csv, for a scorer. Usage: export_tracks.py PROJECT_DIR OUT_DIR."""

import sys
from pathlib import Path

from typelens.export import export
from typelens.tracking.tables import TRACKS, VIDEOS


def main(project: Path, out: Path) -> None:
    folder = project / "results" / "videos"
    for video in VIDEOS.read(folder / "coverage.parquet").itertuples():
        export(TRACKS.read(folder / video.video / "tracks.parquet"), out / f"{Path(video.file).stem}.csv")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
