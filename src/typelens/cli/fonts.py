from argparse import Namespace

from typelens.api import fonts
from typelens.export import check_destination, export
from typelens.fonts.catalog import warn_of_refusals

PRINTED = ["file", "family", "style", "category", "status", "reason"]


def main(arguments: Namespace) -> None:
    check_destination(arguments.out)
    warn_of_refusals(catalog := fonts(arguments.folder))
    export(catalog if arguments.out else catalog[PRINTED], arguments.out)
