"""What the Snakefile asks of a project folder. Every cluster job runs this again, so it imports nothing heavy."""

import math
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from typelens.config.load import load_config, read_yaml
from typelens.errors import InputError
from typelens.fingerprint import ContentHashes, code_hash, imported_libraries, short_hash
from typelens.layout import PACKAGE, SHIPPED_ENCODER, WORKFLOW
from typelens.workflow import demo
from typelens.workflow.needs import Size
from typelens.workflow.pins import pins_for
from typelens.workflow.sources import (
    CONFIG_FILE,
    Hashes,
    font_shards,
    label_hash,
    locate,
    second_fonts,
    video_sources,
    weight_hashes,
)
from typelens.workflow.state import STATE

RESULT_FOLDERS = ("demo", "fonts", "videos", "styles", "trends")
USUAL_WORKERS = 8  # a song has enough parts to keep this many busy, and it may be the only one to rerun
MAX_WORKERS = 64  # a video is cut into at most this many parts
TORCH_OCR = {"craft", "psenet", "tps"}
Wildcards = Any


class Project:
    def __init__(self, overrides: dict[str, Any]) -> None:
        if not CONFIG_FILE.exists() and not overrides:
            raise InputError(f"there is no {CONFIG_FILE.absolute()}: make a project with `typelens init DIR`")
        self.config = load_config(read_yaml(CONFIG_FILE) if CONFIG_FILE.exists() else {}, overrides)
        self.settings = self.config.model_dump(mode="json")
        # What a report may show: a path would say where this copy of the data lies, and change when it moves.
        self.portable_settings = self.config.model_dump(mode="json", exclude={"fonts", "videos", "weights"})
        self.places = locate(self.config)
        hashes = ContentHashes(STATE / "hashes.json")
        self.shards = font_shards(self.places, self.config.fonts.shards, hashes)
        self.second_fonts = second_fonts(self.places, hashes)
        self.videos = video_sources(self.places, hashes)
        self.labels_hash = label_hash(self.places, self.shards, hashes)
        self.tags_hash = self.places.tags and hashes.of(self.places.tags)
        self.estimator_hash = hashes.of(self.places.estimator)
        self.encoder_hash = hashes.of(SHIPPED_ENCODER)
        self.template_hash = short_hash([hashes.of(path) for path in sorted(PACKAGE.glob("report/templates/*"))])
        self._sheets = {path.name: hashes.of(path) for path in (self.places.labels, self.places.tags) if path}
        self._ocr_weights = weight_hashes(self.config, hashes)
        hashes.save()
        for folder in RESULT_FOLDERS:  # DVC requires each of its outputs, even of a branch that has no input
            Path("results", folder).mkdir(parents=True, exist_ok=True)
        fonts = [len(shard) for shard in self.shards.values()]
        sides = self.config.glyphs.size, self.config.two_stream.size
        self.size = Size(sum(fonts), max(fonts, default=0), len(self.videos), *sides)

    def stage(self, script: str, *keys: str) -> dict[str, Any]:
        """What a script's result depends on beside its files: its code and environment, and these settings."""
        path = WORKFLOW / "scripts" / f"{script}.py"
        code = short_hash([code_hash(path), pins_for(imported_libraries(path))])
        return {"code": code, "settings": {key: self.settings[key] for key in keys}}

    def steps(self, section: str) -> int:
        return self.settings[section]["steps"]

    def generator_stage(self, wildcards: Wildcards) -> dict[str, Any]:
        """A cell of the grid does not depend on which other cells there are."""
        sizes = [wildcards.model] if wildcards.model in self.settings else []
        stage = self.stage("train_generator", "generator", "seed", *sizes)
        own = stage["settings"]["generator"] | {"model": [wildcards.model], "losses": [wildcards.loss]}
        return stage | {"settings": stage["settings"] | {"generator": own}}

    def shard(self, wildcards: Wildcards) -> Hashes:
        return self.shards[wildcards.shard]

    def all_fonts(self, _: Wildcards) -> str:
        return short_hash(self.shards)

    def video(self, wildcards: Wildcards) -> Hashes:
        return self.videos[wildcards.video].video

    def lyrics(self, wildcards: Wildcards) -> Hashes:
        return self.videos[wildcards.video].lyrics

    def corrections(self, wildcards: Wildcards) -> Hashes:
        return self.videos[wildcards.video].corrections

    def truth(self, wildcards: Wildcards) -> Hashes:
        return self.videos[wildcards.video].truth

    @property
    def annotated(self) -> list[str]:
        """The videos that have true boxes."""
        return [video for video, source in self.videos.items() if source.truth]

    def workers_a_video(self, cores: int | None) -> int:
        """Snakemake lowers this to the cores that there are. With few videos, each gets a larger share."""
        return min(MAX_WORKERS, max(USUAL_WORKERS, math.ceil((cores or 1) / max(len(self.videos), 1))))

    @property
    def worker_megabytes(self) -> int:
        """The thesis's detectors and recogniser each bring PyTorch with them."""
        return 650 + 1000 * len(TORCH_OCR & set(self._ocr_weights))

    @property
    def ocr_gains_from_gpu(self) -> bool:
        """The default networks are 8-bit ones, made for processors."""
        return bool(TORCH_OCR & set(self._ocr_weights))

    def ocr_weights(self, _: Wildcards) -> Hashes:
        return self._ocr_weights

    def rendered(self, suffix: str) -> list[str]:
        """The demo's videos are made by a rule, so the rules that read them must wait for it."""
        return [f"{demo.VIDEO_FOLDER}/{{video}}.{suffix}"] if self.places.is_demo else []

    def demo_plan(self, wildcards: Wildcards) -> dict[str, Any]:
        return demo.video_plans()[wildcards.video]

    def needed_shards(self) -> list[str]:
        return list(self.shards) or _lacking("fonts")

    def of_each_video(self, artifact: str, suffix: str = "parquet") -> Callable[[Wildcards], list[str]]:
        return lambda _: [f"results/videos/{video}/{artifact}.{suffix}" for video in self.videos or _lacking("videos")]

    def all_videos(self, _: Wildcards) -> str:
        return short_hash([source.video for source in self.videos.values()])

    def input_hashes(self, _: Wildcards) -> dict[str, Hashes]:
        """What the report records. A rule renders the demo's videos, so they are no input."""
        sources = [] if self.places.is_demo else self.videos.values()
        weights = {"font estimator": self.estimator_hash, **self._ocr_weights} if self.videos else {}
        return {
            "font": dict(sorted(item for shard in self.shards.values() for item in shard.items())),
            "second collection": self.second_fonts,
            "sheet": self._sheets,
            **{
                kind: {name: digest for source in sources for name, digest in source.by_name(kind).items()}
                for kind in ("video", "lyrics", "corrections", "truth")
            },
            "weights": weights | ({"font encoder": self.encoder_hash} if self.shards else {}),
        }

    def video_files(self, _: Wildcards) -> dict[str, str]:
        return {video: next(iter(source.video)) for video, source in self.videos.items()}


def _lacking(branch: str) -> NoReturn:
    sys.exit(f"typelens: this target needs {branch}: set {branch}.path in {CONFIG_FILE}")


def open_project(config: dict[str, Any]) -> Project:
    """Takes Snakemake's `config`, which holds --config and --configfile, and completes it for the scripts."""
    try:
        project = Project(config)
    except (InputError, OSError) as error:
        sys.exit(f"typelens: {error}")
    config.update(project.settings)
    return project
