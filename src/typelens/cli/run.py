from argparse import Namespace

from typelens.workflow.launch import run_workflow


def main(arguments: Namespace) -> None:
    run_workflow(arguments.directory, arguments.others)
