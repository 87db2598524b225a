import logging
from argparse import Namespace
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2
from joblib import cpu_count

from typelens.config.load import load_config
from typelens.config.schema import Config
from typelens.errors import InputError
from typelens.export import check_destination, export
from typelens.tracking.coverage import warn_of_doubts
from typelens.tracking.pipeline import track_video

log = logging.getLogger(__name__)
log.setLevel(logging.INFO)


def main(arguments: Namespace) -> int:
    """Every video that can be tracked is; the exit status is 1 if any could not."""
    config = load_config({"detection": {"detector": arguments.detector}})
    destinations = _destinations(arguments.videos, arguments.out, arguments.format)
    workers = min(cpu_count(), len(destinations))
    track = partial(_track, lyrics=arguments.lyrics, config=config, threads=cpu_count() // workers)
    with ProcessPoolExecutor(workers, initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        succeeded = list(pool.map(track, arguments.videos, destinations))
    return int(not all(succeeded))


def _destinations(videos: list[Path], out: Path | None, suffix: str) -> list[Path | None]:
    if missing := [video for video in videos if not video.is_file()]:
        raise InputError(f"there is no file {missing[0]}")
    if len(videos) == 1 and not (out and out.is_dir()):
        check_destination(out)
        return [out]
    if out is None:
        raise InputError("with several videos, give a folder as --out")
    stems = Counter(video.stem for video in videos)
    names = [video.stem if stems[video.stem] == 1 else video.name for video in videos]
    if twins := [name for name, count in Counter(names).items() if count > 1]:
        raise InputError(f"two videos are named {twins[0]}: track them in separate calls")
    return [out / f"{name}.{suffix}" for name in names]


def _track(video: Path, out: Path | None, lyrics: Path | None, config: Config, threads: int) -> bool:
    try:
        tracks, summary = track_video(video, lyrics, config, threads)
    except InputError as error:
        log.error("%s: %s", video, error)
        return False
    log.info("%s: found %d of %d words", video, summary["found"], summary["words"])
    warn_of_doubts(str(video), summary)
    if out is None:
        spans = tracks.groupby(["track_id", "word_index", "word"], as_index=False)["time"]
        tracks = spans.agg(first_seen="min", last_seen="max")
    export(tracks, out)
    return True
