from argparse import Namespace

import pandas as pd

from typelens.api import same, same_pairs
from typelens.errors import InputError
from typelens.export import check_destination, export
from typelens.search.pair_sheets import picture_paths, read_pairs


def main(arguments: Namespace) -> int:
    """In a sheet, a pair with a bad picture keeps its row, with no value."""
    check_destination(arguments.out)
    if len(arguments.images) != (0 if arguments.pairs else 2):
        raise InputError("give either two pictures, or --pairs and a sheet")
    if not arguments.pairs:
        a, b = arguments.images
        export(pd.DataFrame([{"a": a, "b": b, "p_same": same(a, b, arguments.encoder)}]), arguments.out)
        return 0
    rows = read_pairs(arguments.pairs)
    scored = same_pairs(picture_paths(rows, arguments.pairs), arguments.encoder)
    rows = rows.assign(p_same=scored["p_same"])
    if (scored["status"] != "ok").any():
        rows = rows.assign(problem=scored["status"].replace("ok", ""))
    export(rows, arguments.out)
    return int(rows["p_same"].isna().all())
