from argparse import Namespace

from typelens.export import check_destination, export
from typelens.fonts.catalog import warn_of_refusals
from typelens.fonts.folder import catalog_folder

PRINTED = ["file", "family", "style", "category", "status", "reason"]


def main(arguments: Namespace) -> None:
    check_destination(arguments.out)
    warn_of_refusals(catalog := catalog_folder(arguments.folder))
    export(catalog if arguments.out else catalog[PRINTED], arguments.out)
