"""The commands and their options."""

from argparse import ArgumentParser
from pathlib import Path

from typelens.layout import SHIPPED_COMPLETER, SHIPPED_ENCODER


def build_parser() -> ArgumentParser:
    parser = ArgumentParser("typelens", description="Reveals design tendencies in fonts and lyric videos.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, table: bool = False) -> ArgumentParser:
        # No abbreviations: they would swallow Snakemake's options.
        added = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if table:
            added.add_argument("--out", type=Path, metavar="PATH", help="a .csv or .parquet file (default: print)")
        return added

    init = command("init", "Make a project folder. With neither --fonts nor --videos it is the demo.")
    init.add_argument("folder", type=Path, metavar="DIR")
    init.add_argument("--fonts", type=Path, metavar="PATH", help="a folder of font files")
    init.add_argument("--videos", type=Path, metavar="PATH", help="a folder of videos, each with its lyrics beside it")
    init.add_argument("--preset", choices=("demo", "standard", "thesis"), default="demo", help="default: demo")

    run = command("run", "Run the workflow. Other options, and targets, go to Snakemake.")

    track = command("track", "Follow the lyric words through videos.")
    track.add_argument("videos", type=Path, nargs="+", metavar="VIDEO")
    track.add_argument("--out", type=Path, metavar="PATH", help="a file of any --format, or a folder (default: print)")
    track.add_argument("--lyrics", type=Path, metavar="FILE", help="default: the file of the same name by each video")
    track.add_argument(
        "--format", choices=("csv", "parquet", "srt", "lrc", "json"), default="csv", help="of the files in a folder"
    )
    track.add_argument(
        "--detector", action="append", metavar="NAME", help="fast (default), ppocr, craft, psenet, or a,b"
    )
    track.add_argument("--recogniser", action="append", metavar="NAME", help="ppocr (default), tps, or a,b")
    track.add_argument("--config", type=Path, metavar="FILE", help="settings, as in a project's config.yaml")
    track.add_argument("--overlay", action="store_true", help="also write NAME.overlay.mp4, with the tracks drawn")

    command("tag", "Tag each 3 s of a song with musicnn.", table=True).add_argument("audio", type=Path, metavar="AUDIO")
    style = command("style", "Estimate the font style of pictures of words.", table=True)
    style.add_argument("images", nargs="+", metavar="IMAGE")
    suggest = command("suggest", "Rank font styles, fonts and motions for a song, by a project's videos.", table=True)
    suggest.add_argument("song", type=Path, metavar="SONG")
    suggest.add_argument(
        "--in", dest="folder", type=Path, metavar="DIR", help="fonts to choose from (default: fonts.path)"
    )
    suggest.add_argument("--top", type=int, default=5, metavar="N", help="the most of each kind (default: 5)")
    prune = command("prune", "Remove the results of videos and fonts that a project no longer has.")
    prune.add_argument("-n", "--dry-run", action="store_true", help="only list them")
    fetch = command("fetch", "Download every weight that a project's config needs, so that its jobs need no network.")
    for added in (run, suggest, prune, fetch):
        added.add_argument("-d", "--directory", type=Path, default=Path(), metavar="DIR", help="default: this folder")
    fonts = command("fonts", "Catalogue a folder of fonts.", table=True)
    fonts.add_argument("folder", type=Path, metavar="DIR")

    same = command("same", "Say whether two pictures of letters or words show the same font.", table=True)
    same.add_argument("images", nargs="*", metavar="IMAGE", help="two pictures")
    same.add_argument("--pairs", type=Path, metavar="CSV", help="a sheet whose columns a and b name pictures")

    similar = command("similar", "Find the fonts that look most like a font or a picture of text.", table=True)
    similar.add_argument("queries", nargs="+", metavar="QUERY", help="a font file, or a picture of a letter or word")
    similar.add_argument("--in", dest="folder", type=Path, required=True, metavar="DIR", help="the fonts to search")
    similar.add_argument("--top", type=int, default=10, metavar="N", help="results for each query (default: 10)")
    similar.add_argument("--hide-family", action="store_true", help="leave out the query's own family")
    similar.add_argument("--sheet", type=Path, metavar="PNG", help="also write a specimen sheet")
    similar.add_argument("--text", help="what the sheet's specimens say")

    explain = command("explain", "Draw where the style of a font or a picture of text lies.")
    explain.add_argument("source", metavar="FONT_OR_IMAGE")
    explain.add_argument("--out", type=Path, required=True, metavar="PNG", help="the heat map")
    for added in (same, similar, explain):
        added.add_argument("--encoder", type=Path, default=SHIPPED_ENCODER, metavar="ONNX", help="a retrained encoder")

    complete = command("complete", "Generate the capitals that a font lacks, and write it as a new TrueType font.")
    complete.add_argument("fonts", nargs="+", metavar="FONT", help="a font file, or a folder of pictures such as A.png")
    complete.add_argument("--out", type=Path, required=True, metavar="DIR", help="for STEM.ttf and STEM.specimen.png")
    complete.add_argument("--family", metavar="NAME", help="the new family name (default: the old one, and Completed)")
    complete.add_argument(
        "--completer", type=Path, default=SHIPPED_COMPLETER, metavar="ONNX", help="a retrained network"
    )
    return parser
