"""Scores the shipped encoder, through picture files and the public API, on families that it never saw.

Usage: encoder_accuracy.py PROJECT_DIR OTHER_FONTS. The project is a `standard` one whose `split` has run; the other
fonts are a second collection. Every picture is synthetic.
"""

import os
import string
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from PIL import Image, ImageFilter

from typelens import api
from typelens.config.load import load_config, read_yaml
from typelens.encoder.model import FontEncoder
from typelens.encoder.tiles import TILE
from typelens.fonts.pairs import hard_negatives, pairs_among
from typelens.fonts.raster import capitals, ink, open_font
from typelens.fonts.tables import LETTERS, read_split_faces
from typelens.identify.evaluate import accuracy_of
from typelens.identify.hiding import hiding_test
from typelens.layout import SHIPPED_ENCODER

SEARCHED_FACES = 270
WORDS = (
    "after again always autumn believe blue broken candle chasing city closer coffee crystal darling desert echo "
    "falling feather freedom ghost heaven honey island journey kingdom lonely magic midnight mirror ocean promise "
    "purple rain reason rhythm secret shelter smoke storm summer together under violet waiting wild yesterday young"
)
CASES = (str.lower, str.title, str.upper)
MIN_CONTRAST = 60  # of 255, in brightness


def alphabets(folder: Path, faces: pd.DataFrame, size: int) -> np.ndarray:
    return np.stack([capitals(folder / f.file, size, 5 / 224, f.font_index, f.axes) for f in faces.itertuples()])


def called(pairs: pd.DataFrame, scratch: Path, suffix: str) -> pd.DataFrame:
    a, b = (
        f"{scratch}/" + pairs[f"face_{s}"].astype(str) + "-" + pairs[f"letter_{s}"].astype(str) + suffix for s in "ab"
    )
    return pairs.assign(predicted=api.same_pairs(zip(a, b, strict=True))["p_same"].to_numpy() > 0.5)


def score_capitals(name: str, folder: Path, faces: pd.DataFrame, size: int, scratch: Path) -> None:
    glyphs = alphabets(folder, faces, size)
    for face, letter in np.ndindex(len(faces), len(LETTERS)):
        Image.fromarray(255 - glyphs[face, letter]).save(scratch / f"{face}-{letter}.png", compress_level=1)
    thesis = pairs_among(np.arange(len(faces)), np.random.default_rng(0))
    pairs = called(pd.concat([thesis, hard_negatives(faces, 0)]), scratch, ".png")
    for kind, part in (("thesis pairs", pairs[: len(thesis)]), ("hard negatives", pairs[len(thesis) :])):
        if len(part):
            print(f"{name}, {size} px, {kind}: {accuracy_of(part, faces)}", flush=True)


def save_jpeg(out: Path, path: Path, face: pd.Series, text: str, rng: np.random.Generator) -> None:
    word = text if face["lowercase"] else text.upper()
    font = open_font(path, int(rng.integers(48, 97)), face["font_index"], face["axes"])
    drawn = ink(font, word) or ink(font, "O")
    assert drawn
    colours = rng.integers(256, size=(50, 2, 3))
    ground, fill = next(pair for pair in colours if abs((pair[0] - pair[1]) @ [0.3, 0.59, 0.11]) >= MIN_CONTRAST)
    left, top, right, bottom = rng.integers(4, 30, 4).tolist()
    picture = Image.new("RGB", (left + drawn.width + right, top + drawn.height + bottom), tuple(ground))
    picture.paste(tuple(fill), (left, top), drawn)
    picture.filter(ImageFilter.GaussianBlur(rng.uniform(0.4, 1.2))).save(out, quality=int(rng.integers(60, 91)))


def score_mixed(folder: Path, faces: pd.DataFrame, scratch: Path) -> None:
    """`same` on coloured JPEGs: eight texts a face, in every pair, and as many pairs from two faces."""
    rng = np.random.default_rng(0)
    pairs = pairs_among(np.arange(len(faces)), rng).query("letter_b < 8")
    words = [case(word) for word in WORDS.split() for case in CASES]
    for name, texts in (("letters and digits", [*string.ascii_letters, *string.digits]), ("words", words)):
        for number, (_, face) in enumerate(faces.iterrows()):
            for place, text in enumerate(rng.choice(texts, 8, replace=False)):
                save_jpeg(scratch / f"{number}-{place}.jpg", folder / face["file"], face, str(text), rng)
        print(f"test, JPEGs of {name}: {accuracy_of(called(pairs, scratch, '.jpg'), faces)}", flush=True)


def whole_families(faces: pd.DataFrame) -> pd.DataFrame:
    """Drawn until there are enough faces, so that every face has its siblings to be confused with."""
    families = np.random.default_rng(0).permutation(sorted(set(faces["family"]))).tolist()
    ordered = faces.sort_values("family", key=lambda own: own.map(families.index), kind="stable", ignore_index=True)
    return ordered.head(SEARCHED_FACES)


def score_words(name: str, folder: Path, faces: pd.DataFrame, scratch: Path) -> None:
    rng = np.random.default_rng(0)
    for file in set(faces["file"]):
        (link := scratch / name / file).parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to((folder / file).resolve())
    index, rows = api.FontIndex(scratch / name), []
    for _, face in faces.iterrows():
        for case in CASES * 2:
            save_jpeg(scratch / "word.jpg", folder / face["file"], face, case(str(rng.choice(WORDS.split()))), rng)
            found = index.similar(scratch / "word.jpg", 5)
            own = found["face"] == face["face"]
            rows.append((face["family"], own[0], own.any(), found["close"][0]))
    scores = pd.DataFrame(rows, columns=["family", "top-1", "top-5", "called close"])
    print(f"{name}, {len(scores)} words among {len(index.faces)} faces:", scores.iloc[:, 1:].mean().round(4).to_dict())


def score_maps(encoder: FontEncoder, folder: Path, faces: pd.DataFrame) -> None:
    glyphs = alphabets(folder, faces, TILE)
    maps = encoder.run(glyphs.reshape(-1, TILE, TILE))[2]
    maps = 255 * (maps / maps.max((1, 2), keepdims=True)).reshape(*glyphs.shape[:2], *maps.shape[1:])
    pairs = pairs_among(np.arange(len(faces)), np.random.default_rng(0))
    print(hiding_test(encoder, glyphs, maps, faces, pairs, 0).round(4).to_string(index=False))


def main(project: Path, others: Path, scratch: Path) -> None:
    os.environ["TYPELENS_CACHE"] = str(scratch)
    encoder, results = FontEncoder(SHIPPED_ENCODER), project / "results/fonts"
    folder = project / str(load_config(read_yaml(project / "config/config.yaml")).fonts.path)
    faces = read_split_faces(results / "catalog.parquet", results / "split.parquet")
    unseen = faces[~faces["family"].isin(encoder.families)]
    test = unseen[unseen["split"] == "test"].reset_index()
    second = api.fonts(others).query("status == 'ok'").reset_index()
    for size in (224, 64):
        score_capitals("test", folder, test, size, scratch)
    held_out = whole_families(unseen[unseen["split"].isin(["test", "validation"])])
    score_capitals("test and validation", folder, held_out, 224, scratch)
    score_capitals("other fonts", others, second, 128, scratch)
    score_mixed(folder, test, scratch)
    score_words("test and validation", folder, held_out, scratch)
    score_words("other fonts", others, whole_families(second), scratch)
    score_maps(encoder, folder, test)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]), Path(sys.argv[2]), Path(temporary))
