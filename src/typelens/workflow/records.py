"""Snakemake's records of its jobs, made stricter about stale results and free of `--unlock`.

This extends an internal class, which is one reason why Snakemake is held to one minor release.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import snakemake.workflow
from snakemake.persistence.file import FilePersistence

from typelens.fingerprint import ContentHashes
from typelens.workflow.state import STATE, taking_part


class ExactRecords(FilePersistence):
    def has_metadata(self, job: Any) -> bool:
        """Snakemake lets a missing record, and a missing intermediate, pass. This way it asks `_input_changed`."""
        return True

    def _input_changed(self, job: Any, file: Any = None) -> bool:
        """Snakemake compares only inputs that are newer than the output, but a copy or a checkout shuffles times."""
        record = self.metadata(file)
        if record is None or not Path(file).exists() or super()._input_changed(job, file):
            return True
        recorded = (record.input_checksums or {}).items()
        return any(f"sha256:{self._hashes.of(Path(path))}" != was for path, was in recorded if Path(path).is_file())

    @cached_property
    def _hashes(self) -> ContentHashes:
        return ContentHashes(STATE / "result-hashes.json")

    @contextmanager
    def lock(self) -> Iterator[None]:
        self._hashes.save()
        with taking_part(), super().lock():
            yield

    @contextmanager
    def lock_warn_only(self) -> Iterator[None]:
        """For a dry run."""
        self._hashes.save()
        with taking_part(), super().lock_warn_only():
            yield

    def sources(self, result: str) -> set[str]:
        """It, and every file that it was made from."""
        found, pending = {result}, [result]
        while pending:
            record = self._read_record(pending.pop())
            pending += (new := set((record and record.input) or ()) - found)
            found |= new
        return found


def keep_exact_records() -> None:
    snakemake.workflow.FilePersistence = ExactRecords
