"""What the report was made from: versions and input files."""

import platform
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from importlib import metadata

import pandas as pd

from typelens.report.blocks import Section, counted, grid


def provenance(libraries: Iterable[str], inputs: Mapping[str, Mapping[str, str]]) -> Section:
    versions = {"python": platform.python_version()}
    for library in ("typelens", "snakemake", "dvc", *libraries):
        with suppress(metadata.PackageNotFoundError):
            versions[library] = metadata.version(library)
    files = [(kind, name, digest) for kind, own in inputs.items() for name, digest in own.items()]
    tables = (
        grid(pd.DataFrame(versions.items(), columns=["program", "version"]), "Versions, when the report was made."),
        grid(
            pd.DataFrame(files, columns=["kind", "name", "SHA-256"]),
            f"Input hashes, of {counted(len(files), 'file')}.",
        ),
    )
    return Section("Provenance", [replace(table, folded=True) for table in tables])
