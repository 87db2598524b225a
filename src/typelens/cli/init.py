import shlex
from argparse import Namespace

from typelens.workflow.scaffold import init_project


def main(arguments: Namespace) -> None:
    init_project(arguments.folder, arguments.fonts, arguments.videos, arguments.preset)
    folder = shlex.quote(str(arguments.folder))
    print(f"Made {folder} with the {arguments.preset} preset. Next: typelens run -d {folder}")
