from argparse import Namespace

import pandas as pd

from typelens.export import check_destination, export, printable
from typelens.trends.suggestions import suggest_for
from typelens.workflow.sources import font_collection


def main(arguments: Namespace) -> None:
    check_destination(arguments.out)
    fonts = arguments.folder or font_collection(arguments.directory)
    music, rows = suggest_for(arguments.song, arguments.directory / "results", fonts, arguments.top)
    if arguments.out:
        export(rows, arguments.out)
        return
    print(f"Music: {music}")
    for kind, own in rows.groupby("kind", sort=False):
        print(f"\n{kind.capitalize()}s")
        for row in own.itertuples():
            name = row.name if pd.isna(row.file) else f"{row.name} ({row.file})"
            print(printable(f"  {row.evidence}" if pd.isna(row.rank) else f"  {row.rank}. {name}: {row.evidence}"))
