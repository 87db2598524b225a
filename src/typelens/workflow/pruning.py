"""Finds the results of inputs that a project no longer has."""

from pathlib import Path

from typelens.errors import InputError
from typelens.workflow.project import Project
from typelens.workflow.state import snakemake_locks, taking_part

SHARD_FOLDERS = ("faces", "glyphs", "embeddings", "two_stream/glyphs")


def orphans(project: Project) -> list[Path]:
    """Files, from the project's folder. A branch with no input keeps its results, and so does every trained model."""
    with taking_part():
        if snakemake_locks():
            raise InputError("the workflow is running here")
    results = Path("results")
    found = list(results.rglob(".partial-*"))  # what a killed job was writing
    if project.videos and not project.places.is_demo:
        gone = [folder for folder in results.glob("videos/*-" + "[0-9a-f]" * 8) if folder.name not in project.videos]
        for folder in gone:
            found += [] if folder.is_symlink() else folder.glob("*")
            found += Path("logs").glob(f"*/{folder.name}.*")
    if project.shards and not project.places.is_demo:
        shards = (path for name in SHARD_FOLDERS for path in results.glob(f"fonts/{name}/[0-9][0-9][0-9].parquet"))
        found += [path for path in shards if path.stem not in project.shards]
    return sorted({path for path in found if path.is_file()})
