from argparse import Namespace

from joblib import cpu_count

from typelens.errors import InputError
from typelens.export import check_destination, export
from typelens.styles.tables import MUSIC_TAGS
from typelens.styles.taggram import tag_music

PRINTED_TAGS = 5


def main(arguments: Namespace) -> None:
    check_destination(arguments.out)
    try:
        taggram = tag_music(arguments.audio, cpu_count())
    except InputError as error:
        raise InputError(f"{arguments.audio}: {error}") from error
    if arguments.out is None:
        strongest = [row.dropna().nlargest(PRINTED_TAGS) for _, row in taggram[list(MUSIC_TAGS)].iterrows()]
        tags = [", ".join(f"{tag} {value:.2f}" for tag, value in row.items()) or "(silence)" for row in strongest]
        taggram = taggram[["start", "end"]].assign(tags=tags)
    export(taggram, arguments.out)
