import logging
import textwrap
from argparse import Namespace
from collections import Counter
from pathlib import Path

from joblib import cpu_count

from typelens.atomic import write_text
from typelens.config.load import load_config, read_yaml
from typelens.errors import InputError
from typelens.export import SUFFIXES, export, printable
from typelens.folders import OVERLAY_SUFFIX, corrections_beside, lyrics_beside
from typelens.tracking.coverage import warn_of_doubts
from typelens.tracking.pipeline import Tracked, track_videos
from typelens.tracking.timings import TIMINGS

log = logging.getLogger(__name__)
log.setLevel(logging.INFO)


def main(arguments: Namespace) -> int:
    """Every video that can be tracked is; the exit status is 1 if any could not."""
    chosen = {part: ",".join(names) for part in ("detector", "recogniser") if (names := getattr(arguments, part))}
    config = load_config(read_yaml(arguments.config) if arguments.config else {}, {"detection": chosen})
    destinations = _destinations(arguments.videos, arguments.out, arguments.format)
    _spare_inputs(arguments, destinations)
    results, status = track_videos(arguments.videos, arguments.lyrics, config, cpu_count()), 0
    for video, out, tracked in zip(arguments.videos, destinations, results, strict=True):
        if isinstance(tracked, InputError):
            log.error("%s: %s", video, tracked)
            status = 1
            continue
        _sum_up(video, tracked)
        _write(tracked, out)
        if arguments.overlay:
            from typelens.tracking.overlay import write_overlay

            write_overlay(video, tracked.tracks, tracked.frames, path := _overlay_path(video, out))
            log.info("%s: drawn in %s", video, path)
    return status


def _destinations(videos: list[Path], out: Path | None, suffix: str) -> list[Path | None]:
    if missing := [video for video in videos if not video.is_file()]:
        raise InputError(f"there is no file {missing[0]}")
    if len(videos) == 1 and not (out and out.is_dir()):
        if out and out.suffix.lower() not in (*SUFFIXES, *TIMINGS):
            raise InputError(f"cannot write {out}: the name must end in one of {', '.join([*SUFFIXES, *TIMINGS])}")
        return [out]
    if out is None or out.is_file():
        raise InputError("with several videos, give a folder as --out")
    stems = Counter(video.stem for video in videos)
    names = [video.stem if stems[video.stem] == 1 else video.name for video in videos]
    if twins := [name for name, count in Counter(names).items() if count > 1]:
        raise InputError(f"two videos are named {twins[0]}: track them in separate calls")
    return [out / f"{name}.{suffix}" for name in names]


def _overlay_path(video: Path, out: Path | None) -> Path:
    return (out or Path(video.name)).with_suffix(OVERLAY_SUFFIX)


def _spare_inputs(arguments: Namespace, destinations: list[Path | None]) -> None:
    """Timings and overlays are written in the formats that lyrics and videos are read in."""
    inputs, outputs = [], []
    for video, out in zip(arguments.videos, destinations, strict=True):
        inputs += [video, arguments.lyrics or lyrics_beside(video), corrections_beside(video)]
        outputs += [out, arguments.overlay and _overlay_path(video, out)]
    if both := {path.resolve() for path in inputs if path} & {path.resolve() for path in outputs if path}:
        raise InputError(f"{min(both)} is one of the inputs: choose another --out")


def _sum_up(video: Path, tracked: Tracked) -> None:
    summary = tracked.summary
    missed = textwrap.shorten(summary["never_found"], 300, placeholder=" …")
    found = f"found {summary['found']} of {summary['words']} words, coverage {summary['coverage']:.0%}"
    log.info("%s: %s%s", video, found, f"; never found: {printable(missed)}" if missed else "")
    warn_of_doubts(str(video), summary)


def _write(tracked: Tracked, out: Path | None) -> None:
    if out is None:
        spans = tracked.tracks.groupby(["track_id", "word_index", "word"], as_index=False)["time"]
        export(spans.agg(first_seen="min", last_seen="max"), None)
    elif timings := TIMINGS.get(out.suffix.lower()):
        write_text(out, timings(tracked.tracks, tracked.matches, tracked.frames))
    else:
        export(tracked.tracks, out)
