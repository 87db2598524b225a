from argparse import Namespace
from contextlib import chdir

from typelens.workflow.fetching import fetch_weights
from typelens.workflow.sources import project_config


def main(arguments: Namespace) -> None:
    config = project_config(arguments.directory)
    with chdir(arguments.directory):
        for name in fetch_weights(config):
            print(f"{name}: ready", flush=True)
