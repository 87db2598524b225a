import logging
from argparse import Namespace
from pathlib import Path

import pandas as pd

from typelens.api import FontIndex, specimen_sheet
from typelens.errors import InputError
from typelens.export import check_destination, check_picture_destination, export, export_picture, printable
from typelens.search.sheet import SAMPLE
from typelens.search.similar import COLUMNS

log = logging.getLogger(__name__)


def main(arguments: Namespace) -> int:
    """Among several queries, a bad one keeps one row, with its problem and no rank."""
    check_destination(arguments.out)
    check_picture_destination(arguments.sheet, arguments.queries)
    if arguments.top < 1:
        raise InputError(f"--top must be 1 or more, not {arguments.top}")
    if not any(Path(query).exists() for query in arguments.queries):  # before minutes of indexing
        raise InputError(f"there is no file {arguments.queries[0]}")
    index, parts = FontIndex(arguments.folder, arguments.encoder), []
    if len(index.refused):
        log.warning("fonts that are not searched: %d; `typelens fonts` gives the reasons", len(index.refused))
    for query in arguments.queries:
        try:
            parts.append(found := index.similar(query, arguments.top, arguments.hide_family))
            if not found["close"].any():
                log.warning("nothing in the folder is close to %s", printable(query))
        except InputError as error:
            if len(arguments.queries) == 1:
                raise
            log.warning("%s", error)
            parts.append(pd.DataFrame([{"query": query, "problem": error.code}]))
    failed = sum("problem" in part for part in parts)
    rows = pd.concat(parts).reindex(columns=[*COLUMNS, "problem"] if failed else COLUMNS)
    rows = rows.astype({"rank": "Int64", "close": "boolean"})
    export(rows if arguments.out else rows.drop(columns="face"), arguments.out)
    if arguments.sheet and len(results := rows.dropna(subset="rank")):
        export_picture(specimen_sheet(index, results, arguments.text or SAMPLE), arguments.sheet)
    return int(failed == len(parts))
