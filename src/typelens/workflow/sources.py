"""The user's files as the workflow sees them: a name and a content hash each.

They reach rules as `params`, never as `input`. So a name stays data whatever is in it, and a rerun depends on a
file's content, not on its time or on where its folder is.
"""

import re
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from typelens.config.load import load_config, read_yaml
from typelens.config.schema import Config
from typelens.errors import InputError
from typelens.fingerprint import ContentHashes, short_hash
from typelens.folders import (
    ANNOTATION,
    FONT_SUFFIXES,
    LABEL_SHEET,
    OVERLAY_SUFFIX,
    VIDEO_SUFFIXES,
    corrections_beside,
    existing_in,
    list_files,
    lyrics_beside,
    metadata_files,
    tag_sheet,
    truth_files,
)
from typelens.layout import DEMO, MMOCR_ENVIRONMENT, SHIPPED_ESTIMATOR
from typelens.weights import local_weights
from typelens.workflow import demo

CONFIG_FILE = Path("config/config.yaml")
Hashes = dict[str, str]  # name in the folder → content hash


@dataclass(frozen=True)
class Places:
    """Where the inputs are; None for what a project lacks."""

    is_demo: bool
    fonts: Path | None
    second_fonts: Path | None
    labels: Path | None
    tags: Path | None
    videos: Path | None
    truth: Path | None
    estimator: Path


@dataclass(frozen=True)
class VideoSource:
    video: Hashes
    lyrics: Hashes
    corrections: Hashes
    truth: Hashes

    def by_name(self, kind: str) -> Hashes:
        """Files of one kind, with the video's subfolder, since two videos' files may share a name."""
        video, files = Path(next(iter(self.video))), getattr(self, kind)
        if kind == "video":
            return files
        places = {name: (video.with_suffix("") if ANNOTATION.fullmatch(name) else video.parent) for name in files}
        return {(places[name] / name).as_posix(): digest for name, digest in files.items()}


def locate(config: Config) -> Places:
    estimator = _existing(config.videos.font_estimator, "videos.font_estimator", "file") or SHIPPED_ESTIMATOR
    fonts = _existing(config.fonts.path, "fonts.path", "folder")
    second = _existing(config.fonts.second_collection, "fonts.second_collection", "folder")
    videos = _existing(config.videos.path, "videos.path", "folder")
    labels = _existing(config.fonts.labels, "fonts.labels", "file") or existing_in(fonts, LABEL_SHEET)
    tags = _existing(config.fonts.tags, "fonts.tags", "file") or tag_sheet(fonts)
    truth = _existing(config.videos.truth, "videos.truth", "folder")
    if fonts or videos:
        return Places(False, fonts, second, labels, tags, videos, truth, estimator)
    labels = labels or DEMO / "labels.csv"
    return Places(True, demo.font_folder(), second, labels, tags, demo.VIDEO_FOLDER, None, estimator)


def project_config(project: Path) -> Config:
    """For a command that runs outside the project's folder."""
    if not (project / CONFIG_FILE).is_file():
        raise InputError(f"there is no {(project / CONFIG_FILE).absolute()}: name a project's folder with -d")
    return load_config(read_yaml(project / CONFIG_FILE))


def font_collection(project: Path) -> Path | None:
    path = project_config(project).fonts.path
    return path and project / path.expanduser()


def font_shards(places: Places, count: int, hashes: ContentHashes) -> dict[str, Hashes]:
    """A font's shard depends on its name alone, so a new font touches one shard."""
    if places.fonts is None:
        return {}
    names = demo.font_files() if places.is_demo else list_files(places.fonts, FONT_SUFFIXES)
    shards: dict[str, Hashes] = {}
    for name in names:
        shards.setdefault(f"{int(short_hash(name), 16) % count:03}", {})[name] = hashes.of(places.fonts / name)
    return dict(sorted(shards.items()))


def label_hash(places: Places, shards: dict[str, Hashes], hashes: ContentHashes) -> str:
    """Of the label sheet and every METADATA.pb."""
    metadata = metadata_files(places.fonts, chain(*shards.values())) if places.fonts else {}
    known = {path: hashes.of(path) for path in set(metadata.values())}
    return short_hash(
        [places.labels and hashes.of(places.labels), {font: known[path] for font, path in metadata.items()}]
    )


def second_fonts(places: Places, hashes: ContentHashes) -> Hashes:
    if (folder := places.second_fonts) is None:
        return {}
    return {name: hashes.of(folder / name) for name in list_files(folder, FONT_SUFFIXES)}


def video_sources(places: Places, hashes: ContentHashes) -> dict[str, VideoSource]:
    """By the name of each video's folder under results/videos."""
    if places.videos is None:
        return {}
    if places.is_demo:
        return {
            name: VideoSource({f"{name}.mp4": "demo"}, {f"{name}.txt": "demo"}, {}, {f"{name}.truth.csv": "demo"})
            for name in demo.video_plans()
        }

    def hashed(*paths: Path | None) -> Hashes:
        return {path.name: hashes.of(path) for path in paths if path}

    sources = {}
    for name in list_files(places.videos, VIDEO_SUFFIXES):
        path = places.videos / name
        if name.endswith(OVERLAY_SUFFIX):  # `typelens track --overlay` made it
            continue
        texts = hashed(lyrics_beside(path)), hashed(corrections_beside(path)), hashed(*truth_files(path, places.truth))
        readable = "-".join(re.findall(r"[a-z0-9]+", path.stem.lower()))[:40] or "video"
        sources[f"{readable}-{short_hash(name)[:8]}"] = VideoSource({name: hashes.of(path)}, *texts)
    return sources


def weight_hashes(config: Config, hashes: ContentHashes) -> Hashes:
    """Of the chosen detectors and recognisers. What comes from an address is known by its stated hash."""
    found: Hashes = {}
    for name in sorted({*config.detection.detector, *config.detection.recogniser} - {"ppocr"}):
        given = getattr(config.weights, name)
        path = local_weights(name, given)
        found[name] = hashes.of(path) if path else given.sha256 or "makers"
    if "psenet" in found:
        found["mmocr"] = hashes.of(MMOCR_ENVIRONMENT)
    return found


def _existing(path: Path | None, key: str, kind: str) -> Path | None:
    if path is None:
        return None
    path = path.expanduser()
    if not (path.is_dir() if kind == "folder" else path.is_file()):
        raise InputError(f"{key}: there is no {kind} {path.absolute()}")
    return path
