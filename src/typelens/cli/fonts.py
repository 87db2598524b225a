from argparse import Namespace

from joblib import cpu_count

from typelens.export import check_destination, export
from typelens.folders import FONT_SUFFIXES, LABEL_SHEET, existing_in, list_files
from typelens.fonts.catalog import catalog_faces, warn_of_refusals
from typelens.fonts.labels import label_faces

PRINTED = ["file", "family", "style", "category", "status", "reason"]


def main(arguments: Namespace) -> None:
    check_destination(arguments.out)
    faces = catalog_faces(arguments.folder, list_files(arguments.folder, FONT_SUFFIXES), cpu_count())
    catalog = label_faces(faces, existing_in(arguments.folder, LABEL_SHEET))
    warn_of_refusals(catalog)
    export(catalog if arguments.out else catalog[PRINTED], arguments.out)
