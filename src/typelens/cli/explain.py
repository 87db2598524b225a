from argparse import Namespace

from typelens.api import explain
from typelens.export import check_picture_destination, export_picture


def main(arguments: Namespace) -> None:
    check_picture_destination(arguments.out, [arguments.source])
    export_picture(explain(arguments.source, arguments.encoder), arguments.out)
