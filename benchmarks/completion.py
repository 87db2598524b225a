"""Scores `typelens complete` from the font files that it writes, beside copying the nearest font.

Usage: completion.py PROJECT [--split validation] [--references N] [--completer ONNX] [--keep DIR]. PROJECT has its
split made with seed 0, so that the shipped network saw none of the scored families.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import ots
import pandas as pd
from fontTools import subset
from fontTools.pens.boundsPen import BoundsPen
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

from typelens.complete.model import CompleterModel
from typelens.config.load import load_config, read_yaml
from typelens.fonts.glyphs import read_glyphs
from typelens.fonts.raster import capitals
from typelens.fonts.tables import LETTERS, read_split_faces
from typelens.generate.metrics import compare
from typelens.generate.nearest import NearestFace
from typelens.generate.references import shown_letters
from typelens.intervals import grouped_interval
from typelens.layout import SHIPPED_COMPLETER

FLAT = "BDEFHIKLMPRTXYZ"  # letters that stand on the baseline and reach the cap height


def opened(folder: Path, face: pd.Series) -> TTFont:
    font = TTFont(folder / face["file"], fontNumber=face["font_index"])
    if face["axes"]:
        axes = zip(font["fvar"].axes, json.loads(face["axes"]), strict=True)
        font = instantiateVariableFont(font, {axis.axisTag: value for axis, value in axes})
    font.flavor = None
    return font


def cut_down(font: TTFont, letters: str, path: Path) -> None:
    cutter = subset.Subsetter(subset.Options(notdef_outline=True))
    cutter.populate(text=letters + " ")
    cutter.subset(font)
    font.save(path)


def extents(font: TTFont) -> pd.DataFrame:
    glyphs, rows = font.getGlyphSet(), []
    for glyph in (glyphs[font.getBestCmap()[ord(letter)]] for letter in LETTERS):
        glyph.draw(pen := BoundsPen(glyphs))
        left, bottom, right, top = pen.bounds
        rows.append((bottom, top, left, glyph.width - right))
    return pd.DataFrame(rows, list(LETTERS), ["bottom", "top", "left", "right"])


def craft(path: Path, real: pd.DataFrame, wanted: list[str]) -> pd.DataFrame:
    """Errors are in the real font's cap heights, from its median flat letter."""
    font = TTFont(path)
    own, lines = extents(font).loc[wanted], real.loc[list(FLAT), ["bottom", "top"]].median()
    rows = pd.DataFrame(
        {"points": [len(font["glyf"][font.getBestCmap()[ord(one)]].coordinates) for one in wanted]}, wanted
    )
    rows["height_error"] = (own[["bottom", "top"]] - lines).abs().max(axis=1).where(own.index.isin(list(FLAT))) / lines[
        "top"
    ]
    rows["bearing_error"] = (own - real.loc[wanted])[["left", "right"]].abs().mean(axis=1) / lines["top"]
    return rows.assign(sanitized=ots.sanitize(str(path), capture_output=True).returncode == 0)


def main(arguments: argparse.Namespace, scratch: Path) -> None:
    config, results = (
        load_config(read_yaml(arguments.project / "config/config.yaml")),
        arguments.project / "results/fonts",
    )
    everything = read_split_faces(results / "catalog.parquet", results / "split.parquet")
    glyphs = read_glyphs(sorted((results / "glyphs").glob("*.parquet")), everything)
    faces = everything[everything["split"] == arguments.split]
    assert not set(faces["family"]) & set(CompleterModel(arguments.completer).notes["families"])
    shown = {at: shown_letters(face["face"], arguments.references, config.seed) for at, face in faces.iterrows()}
    real = {}
    for at, face in faces.iterrows():
        real[at] = extents(font := opened(arguments.project / config.fonts.path, face))
        cut_down(font, "".join(LETTERS[i] for i in shown[at]), scratch / f"{at}.ttf")
    command = [
        sys.executable,
        "-m",
        "typelens",
        "complete",
        "--out",
        "out",
        "--completer",
        arguments.completer.resolve(),
    ]
    for names in ([f"{faces.index[0]}.ttf"], [f"{at}.ttf" for at in faces.index]):
        started = time.perf_counter()
        said = subprocess.run([*command, *names], cwd=scratch, check=True, stdout=subprocess.PIPE, text=True).stdout
        print(f"{len(names)} fonts in {time.perf_counter() - started:.1f} s, {said.count('look closely')} with doubts")
    tables = []
    for at, face in faces.iterrows():
        wanted = np.setdiff1d(np.arange(len(LETTERS)), shown[at])
        table = craft(scratch / f"out/{at}.ttf", real[at], [LETTERS[i] for i in wanted])
        others = NearestFace(glyphs[everything["superfamily"] != face["superfamily"]])
        drawn = capitals(scratch / f"out/{at}.ttf", config.glyphs.size, config.glyphs.margin)
        for name, own in (("", drawn), ("nearest_", others.alphabet(glyphs[at, shown[at]], shown[at]))):
            scores = pd.DataFrame([compare(own[i], glyphs[at, i], glyphs[at, i]) for i in wanted], table.index)
            table = table.join(scores[["iou", "phd", "hausdorff"]].add_prefix(name))
        tables.append(table.assign(**face[["face", "superfamily", "category"]]))
    report(pd.concat(tables))


def report(rows: pd.DataFrame) -> None:
    scores = ["iou", "nearest_iou", "phd", "nearest_phd", "hausdorff", "nearest_hausdorff"]
    print(rows.groupby("category").agg({"face": "nunique"} | dict.fromkeys(scores, "mean")).round(3).to_string())
    print(rows[scores].mean().round(3).to_dict())
    for metric in ("iou", "phd"):
        gains = (rows[metric] - rows[f"nearest_{metric}"]).to_numpy()
        print(
            f"{metric} less the nearest font's: {gains.mean():.3f}",
            np.round(grouped_interval(gains, rows["superfamily"].to_numpy()), 3),
        )
    medians = rows.groupby("face")["points"].median()
    print(f"points: median {rows['points'].median():.0f}; a font's median is at most {medians.max():.0f}")
    print(
        f"flat letters within 3% of the baseline and cap height: {(rows['height_error'].dropna() <= 0.03).mean():.1%}"
    )
    print(f"side bearings: median error {rows['bearing_error'].median():.1%} of the cap height")
    print(f"passed by OpenType Sanitizer: {rows['sanitized'].mean():.1%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("project", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--references", type=int, default=5)
    parser.add_argument("--completer", type=Path, default=SHIPPED_COMPLETER)
    parser.add_argument("--keep", type=Path, help="an existing folder, for the fonts and their specimens")
    with tempfile.TemporaryDirectory() as temporary:
        main(given := parser.parse_args(), given.keep or Path(temporary))
