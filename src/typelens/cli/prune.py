from argparse import Namespace
from contextlib import chdir

from typelens.workflow.project import Project
from typelens.workflow.pruning import orphans


def main(arguments: Namespace) -> None:
    with chdir(arguments.directory):
        files = orphans(Project({}))
        size = sum(path.stat().st_size for path in files)
        for path in files:
            print(path)
            if not arguments.dry_run:
                path.unlink()
                if path.parent.parent.name == "videos" and not any(path.parent.iterdir()):
                    path.parent.rmdir()
    print(f"{'Would remove' if arguments.dry_run else 'Removed'} {len(files):,} files, {size / 1e6:,.1f} MB")
