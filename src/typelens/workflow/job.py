"""What a script under scripts/ sees of its Snakemake job."""

import atexit
import logging
import resource
import sys
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from pydantic.alias_generators import to_snake

from typelens.config.schema import Config, Section, Weights
from typelens.errors import InputError
from typelens.fingerprint import file_hash, short_hash
from typelens.processes import end_with_parent
from typelens.workflow.sources import Places, locate
from typelens.workflow.state import STATE

Settings = TypeVar("Settings", bound=Section)
log = logging.getLogger("typelens")


class Job:
    def __init__(self, snakemake: Any) -> None:
        self._snakemake = snakemake
        self.params = snakemake.params
        self.wildcards = snakemake.wildcards
        self.threads: int = snakemake.threads

    def input(self, name: str) -> Path:
        return Path(self._snakemake.input[name])

    def inputs(self, name: str) -> list[Path]:
        return [Path(path) for path in self._snakemake.input.get(name, [])]

    def by_video(self, name: str) -> dict[str, Path]:
        return {path.parent.name: path for path in self.inputs(name)}

    def named_inputs(self) -> dict[str, list[Path]]:
        named = self._snakemake.input.items()
        return {name: [Path(paths)] if isinstance(paths, str) else list(map(Path, paths)) for name, paths in named}

    def output(self, name: str | int = 0) -> Path:
        return Path(self._snakemake.output[name])

    def settings(self, section: type[Settings]) -> Settings:
        """Only the settings that the rule declares can be read, so that none changes unnoticed."""
        return section.model_validate(self.params.stage["settings"][to_snake(section.__name__)])

    @property
    def seed(self) -> int:
        return self.params.stage["settings"]["seed"]

    @cached_property
    def places(self) -> Places:
        return locate(Config.model_validate(self._snakemake.config))

    @property
    def weights(self) -> Weights:
        """Where they are. What they hold reaches a rule as hashes in its params."""
        return Weights.model_validate(self._snakemake.config["weights"])

    @property
    def font_folder(self) -> Path:
        assert self.places.fonts
        return self.places.fonts

    @property
    def video(self) -> Path:
        assert self.places.videos
        return self.places.videos / self.video_name

    @property
    def video_name(self) -> str:
        return next(iter(self.params.video))

    @cached_property
    def checkpoint(self) -> Path:
        """Named after all that the job depends on, so that only the very same job resumes from it."""
        key = short_hash([list(self.params), [file_hash(Path(path)) for path in self._snakemake.input]])
        return self._checkpoints / f"{key}.safetensors"

    @property
    def _checkpoints(self) -> Path:
        return STATE / "checkpoints" / "-".join([self._snakemake.rule, *self.wildcards])

    def run(self, main: Callable[["Job"], None]) -> None:
        terminal = logging.StreamHandler()
        terminal.setLevel(logging.WARNING)
        terminal.setFormatter(logging.Formatter("typelens: %(message)s"))
        log.addHandler(terminal)
        log.addHandler(logging.FileHandler(self._snakemake.log[0], "w", encoding="utf-8"))
        log.setLevel(logging.INFO)
        logging.raiseExceptions = False  # on a full disk, the job's own error says enough
        end_with_parent()
        try:
            main(self)
        except (InputError, OSError) as error:
            log.error("%s", error)
            sys.exit(1)
        except Exception:
            log.exception("a fault of typelens itself, in rule %s", self._snakemake.rule)
            sys.exit(1)
        for checkpoint in self._checkpoints.glob("*"):
            checkpoint.unlink()
        # By then the workers have ended, and count too.
        atexit.register(lambda: log.info("Peak memory: %d MB. Processor time: %.1f s", *_usage()))


def _usage() -> tuple[int, float]:
    """Megabytes of the largest process, and seconds of all. Snakemake's benchmark samples too seldom for a peak."""
    usages = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    peak = max(usage.ru_maxrss for usage in usages) / (2**20 if sys.platform == "darwin" else 2**10)
    return round(peak), sum(usage.ru_utime + usage.ru_stime for usage in usages)


def rule_script(main: Callable[[Job], None]) -> Callable[[Job], None]:
    """Runs `main` when Snakemake runs its script. Imported by anything else, the script does nothing."""
    if (snakemake := main.__globals__.get("snakemake")) is not None:
        Job(snakemake).run(main)
    return main
