"""same, similar and explain with the shipped encoder, on pictures as people save them."""

import os
import shutil

import numpy as np
import pandas as pd
import pytest
from fontTools.ttLib import TTFont
from hypothesis import given
from hypothesis import strategies as st
from inputs import alphabets, call, font
from PIL import Image, ImageFilter, ImageOps

from typelens import api
from typelens.cli import main
from typelens.encoder.model import FontEncoder
from typelens.encoder.reading import read_ink
from typelens.encoder.tiles import TILE, strip_of, tile_starts
from typelens.errors import InputError
from typelens.fonts.raster import ink, open_font
from typelens.fonts.tables import GLYPHS, LETTERS
from typelens.layout import SHIPPED_ENCODER
from typelens.search import index
from typelens.search.collection import embed_faces, misfits
from typelens.search.family_map import lay_out

STEMS = [
    "Abel-Regular",
    "Anton-Regular",
    "Arvo-Regular",
    "Arvo-Bold",
    "Lato-Regular",
    "Lato-Bold",
    "Lobster-Regular",
    "Cardo-Regular",
]


def drawn(stem, text, margin=12):
    """Black on white."""
    return ImageOps.invert(ImageOps.expand(ink(open_font(font(stem), 90), text), margin))


def saved(picture, path, **options):
    picture.save(path, **options)
    return path


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TYPELENS_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "fonts").mkdir()
    for stem in STEMS:
        shutil.copy(font(stem), tmp_path / "fonts")
    return tmp_path / "fonts"


@pytest.mark.parametrize(("a", "b"), [("R", "G"), ("a", "K"), ("5", "g"), ("harbour", "NIGHT"), ("E", "Morning")])
def test_same_tells_fonts_apart_in_letters_digits_and_words(tmp_path, a, b):
    first, second, other = (
        saved(drawn(stem, text), tmp_path / f"{number}.png")
        for number, (stem, text) in enumerate([("Arvo-Bold", a), ("Arvo-Bold", b), ("Lato-Regular", b)])
    )
    assert api.same(first, second) > 0.5 > api.same(first, other)
    assert api.same(first, second) == pytest.approx(api.same(second, first))


def test_every_way_of_saving_a_picture_finds_the_same_font(tmp_path, folder):
    plain = drawn("Lato-Bold", "Wonder")
    clear = [Image.new("RGBA", plain.size, colour) for colour in ("black", "white")]
    for picture in clear:
        picture.putalpha(ImageOps.invert(plain))
    exif = Image.Exif()
    exif[0x0112] = 6
    shaded = np.asarray(plain) * np.linspace(0.45, 1, plain.width)
    paths = [
        saved(ImageOps.invert(plain), tmp_path / "inverse.png"),
        saved(ImageOps.colorize(plain, (200, 60, 60), (20, 150, 80)), tmp_path / "equally-bright.png"),
        saved(ImageOps.colorize(plain, "gold", "navy").filter(ImageFilter.GaussianBlur(1)), tmp_path / "soft.jpg"),
        saved(clear[0], tmp_path / "black-on-clear.png"),
        saved(clear[1], tmp_path / "white-on-clear.webp", lossless=True),
        saved(ImageOps.colorize(plain, "red", "white").quantize(16), tmp_path / "palette.gif"),
        saved(Image.fromarray(np.asarray(plain).astype(np.uint16) * 257), tmp_path / "deep.png"),
        saved(plain.convert("CMYK"), tmp_path / "print.tif"),
        saved(plain.rotate(90, expand=True), tmp_path / "turned.jpg", exif=exif, quality=95),
        saved(ImageOps.expand(plain, (900, 40, 15, 700), 255), tmp_path / "loose.png"),
        saved(drawn("Lato-Bold", "Wonder", 0), tmp_path / "tight.png"),
        saved(Image.fromarray(shaded.astype(np.uint8)), tmp_path / "unevenly-lit.png"),
    ]
    fonts = api.FontIndex(folder)
    expected = fonts.similar(saved(plain, tmp_path / "plain.png"), 1)
    assert expected["file"].item() == "Lato-Bold.ttf"
    for path in paths:
        found = fonts.similar(path, 1)
        assert found["file"].item() == "Lato-Bold.ttf", path.name
        assert found["score"].item() == pytest.approx(expected["score"].item(), abs=0.06), path.name


@pytest.mark.parametrize("letter", "BEHLMOZ")
def test_a_letter_cropped_to_its_ink_is_not_taken_for_its_own_gaps(tmp_path, letter):
    loose = read_ink(saved(drawn("Lato-Bold", letter), tmp_path / "loose.png"))
    for tight in (picture := drawn("Lato-Bold", letter, 0), ImageOps.invert(picture)):
        np.testing.assert_allclose(read_ink(saved(tight, tmp_path / "tight.png")), loose, atol=2)


@pytest.mark.parametrize(
    ("picture", "code"),
    [
        (Image.new("RGB", (40, 40), "teal"), "blank"),
        (Image.new("RGBA", (40, 40)), "blank"),
        (Image.linear_gradient("L"), "blank"),
        (Image.fromarray(np.random.default_rng(0).integers(250, 254, (40, 40), np.uint8)), "blank"),
        (ImageOps.expand(Image.new("L", (9000, 2), 255), 5), "too_long"),
        (Image.new("1", (9000, 9000)), "unreadable"),
    ],
)
def test_a_picture_that_shows_no_word_is_refused(tmp_path, picture, code):
    with pytest.raises(InputError, match=r"bad\.png") as raised:
        api.explain(saved(picture, tmp_path / "bad.png"))
    assert raised.value.code == code


def test_a_sheet_of_pairs_keeps_its_rows_and_columns_and_a_bad_picture_costs_only_its_pairs(tmp_path):
    for name, stem, text in (("1", "Arvo-Bold", "R"), ("2", "Arvo-Bold", "G"), ("3", "Lato-Regular", "G")):
        drawn(stem, text).save(tmp_path / f"{name}.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "1.png").read_bytes()[:200])
    rows = "My pairs\n\nID;A;B\n007;1.png;2.png\n008;1.png;3.png\n009;cut.png;1.png\n010;2.png;gone.png\n;;\n"
    (tmp_path / "pairs.csv").write_text(rows, "utf-8-sig")
    printed = call("typelens", "same", "--pairs", tmp_path / "pairs.csv", "--out", tmp_path / "out.csv")
    scored = pd.read_csv(tmp_path / "out.csv", dtype={"ID": str})
    assert list(scored) == ["ID", "a", "b", "p_same", "problem"]
    assert scored["ID"].tolist() == ["007", "008", "009", "010"]
    assert scored["p_same"][0] == pytest.approx(api.same(tmp_path / "1.png", tmp_path / "2.png"), abs=1e-4)
    assert scored["p_same"][1] < 0.5
    assert scored["p_same"][2:].isna().all()
    assert "cut.png" in printed and "gone.png" in printed


def test_similar_ranks_each_query_and_writes_a_sheet(tmp_path, folder):
    (folder / "page.ttf").write_text("<html>")
    word = saved(drawn("Lobster-Regular", "river"), tmp_path / "word.png")
    queries = word, font("Arvo-Bold"), folder / "page.ttf"
    out, sheet = tmp_path / "out.csv", tmp_path / "sheet.png"
    printed = call("typelens", "similar", *queries, "--in", folder, "--top", 3, "--out", out, "--sheet", sheet)
    found = pd.read_csv(out)
    assert list(found)[:5] == ["query", "rank", "file", "family", "score"]
    assert found["rank"][:6].tolist() == [1, 2, 3] * 2
    assert found.loc[found["rank"] == 1, "file"].tolist() == ["Lobster-Regular.ttf", "Arvo-Bold.ttf"]
    assert found["problem"].iloc[6] == "unreadable"
    assert "left out page.ttf" in printed
    lines = np.array_split(np.asarray(Image.open(sheet)), 8)
    assert all(line[40:].min() == 0 for line in lines)


def test_hiding_the_family_leaves_out_all_its_faces(tmp_path, folder):
    fonts = api.FontIndex(folder)
    for query in (font("Lato-Italic"), saved(drawn("Lato-Bold", "river"), tmp_path / "word.png")):
        assert "Lato" in set(fonts.similar(query)["family"])
        assert set(fonts.similar(query, hide_family=True)["family"]) == {"Abel", "Anton", "Arvo", "Lobster", "Cardo"}


def test_similar_says_when_nothing_is_close(tmp_path, folder, caplog):
    assert main(["similar", str(font("Lato-Bold")), "--in", str(folder)]) == 0
    assert "close" not in caplog.text
    word = saved(drawn("PressStart2P-Regular", "river"), tmp_path / "word.png")
    assert main(["similar", str(word), "--in", str(folder)]) == 0
    assert "nothing in the folder is close" in caplog.text


def test_a_variable_font_is_searched_by_instance(tmp_path, folder):
    shutil.copy(font("Oswald[wght]"), folder)
    bold = ink(open_font(font("Oswald[wght]"), 90, 0, "[700]"), "Thunder")
    fonts = api.FontIndex(folder)
    assert fonts.similar(saved(ImageOps.expand(bold, 9), tmp_path / "word.png"))["style"][0] == "Bold"
    assert fonts.similar(font("Oswald[wght]"))["style"][0] == "Regular"


def test_the_index_reads_only_changed_files_and_survives_damage(tmp_path, folder, monkeypatch):
    read, real = [], index.map_apart
    monkeypatch.setattr(
        index, "map_apart", lambda work, files, workers: read.extend(files) or real(work, files, workers)
    )
    before = sorted(folder.iterdir())
    first = api.similar(font("Kalam-Bold"), folder)
    assert sorted(folder.iterdir()) == before
    read.clear()
    assert api.similar(font("Kalam-Bold"), folder).equals(first)
    assert not read
    old = (folder / "Abel-Regular.ttf").stat()
    shutil.copy(font("Kalam-Bold"), folder / "Abel-Regular.ttf")
    os.utime(folder / "Abel-Regular.ttf", ns=(old.st_atime_ns, old.st_mtime_ns))
    (folder / "Anton-Regular.ttf").unlink()
    found = api.similar(font("Kalam-Bold"), folder)
    assert read == ["Abel-Regular.ttf"]
    assert (found["family"][0], len(found)) == ("Kalam", len(STEMS) - 1)
    next((tmp_path / "cache/indexes").iterdir()).write_bytes(b"damaged")
    assert api.similar(font("Kalam-Bold"), folder).equals(found)


def test_a_font_without_small_letters_is_found_by_its_capitals(tmp_path, folder):
    capitals = TTFont(font("Kalam-Bold"))
    for table in capitals["cmap"].tables:
        table.cmap = {code: name for code, name in table.cmap.items() if chr(code) in LETTERS}
    capitals.save(folder / "capitals.ttf")
    assert (
        api.similar(saved(drawn("Kalam-Bold", "THUNDER"), tmp_path / "word.png"), folder)["file"][0] == "capitals.ttf"
    )


def test_explain_heats_the_ink_and_never_overwrites_its_input(tmp_path):
    source = saved(drawn("Arvo-Bold", "L"), tmp_path / "L.png")
    call("typelens", "explain", source, "--out", tmp_path / "map.png")
    heat = 255 - np.asarray(Image.open(tmp_path / "map.png"), float)[..., 2]
    assert heat[:40, -40:].mean() < 70 < heat[-40:, 30:-30].mean()
    assert api.explain(font("Arvo-Bold")).width > 1000
    assert "also an input" in call("typelens", "explain", source, "--out", source, succeeds=False)


def test_a_file_that_is_no_encoder_is_named(tmp_path):
    (tmp_path / "model.onnx").write_text("text")
    with pytest.raises(InputError, match="not a typelens font encoder"):
        api.explain(font("Arvo-Bold"), encoder=tmp_path / "model.onnx")


def test_a_capital_from_another_font_is_the_misfit_and_the_map_keeps_alike_fonts_together():
    stems = [*STEMS, "GreatVibes-Regular", "Satisfy-Regular"]
    glyphs = alphabets(64, *stems)
    glyphs[5, LETTERS.index("K")] = glyphs[7, LETTERS.index("K")]
    embedded = embed_faces(FontEncoder(SHIPPED_ENCODER), GLYPHS.of(zip(stems, map(bytes, glyphs), strict=True)))
    assert misfits(embedded).loc[0, ["face", "letter"]].tolist() == ["Lato-Bold", LETTERS.index("K")]
    places = lay_out(embedded.assign(family=stems, style="Regular"), 0)
    assert not places.duplicated(["row", "column"]).any()
    [nearest] = places.loc[places["face"] == "Arvo-Bold", "nearest"]
    assert "Arvo-Regular" in places["face"][nearest].tolist()


@given(st.integers(1, 400), st.integers(1, 400), st.integers(1, TILE))
def test_tiles_cover_any_ink_without_clipping_it(height, width, stride):
    strip = strip_of(np.full((height, width), 255, np.uint8))
    starts = tile_starts(strip, stride)
    assert not (strip[0].any() or strip[-1].any() or strip[:, 0].any() or strip[:, -1].any())
    assert (starts[0], starts[-1] + TILE) == (0, strip.shape[1])
    assert (np.diff(starts) <= stride).all()
