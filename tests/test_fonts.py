import os
import shutil

import numpy as np
import pandas as pd
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont
from hypothesis import given
from hypothesis import strategies as st
from inputs import font
from PIL import ImageFont

from typelens import api
from typelens.config.schema import Glyphs, Split
from typelens.errors import InputError
from typelens.folders import FONT_SUFFIXES, list_files, tag_sheet
from typelens.fonts import catalog
from typelens.fonts.catalog import catalog_faces
from typelens.fonts.checks import NOT_LETTERS
from typelens.fonts.duplicates import near_duplicates, overlaps
from typelens.fonts.glyphs import render_glyphs, resize, stack_faces
from typelens.fonts.isolation import call_apart
from typelens.fonts.labels import label_faces, read_tags
from typelens.fonts.pairs import hard_negatives, make_pairs
from typelens.fonts.raster import capitals
from typelens.fonts.split import fold_of, leave_out_duplicates, split_faces, superfamily
from typelens.fonts.tables import LETTERS


def catalogue(folder):
    return catalog_faces(folder, list_files(folder, FONT_SUFFIXES))


def collection(families, designs=None):
    return pd.DataFrame(
        {"face": range(len(families)), "family": families, "design": designs or families, "status": "ok"}
    )


def test_every_container_gives_the_same_glyphs(tmp_path):
    (tmp_path / "deep").mkdir()
    shutil.copy(font("Abel-Regular"), tmp_path / "deep/A.TTF")
    (tmp_path / "._A.ttf").write_bytes(b"resource fork")
    for flavor in ("woff", "woff2"):
        web = TTFont(font("Abel-Regular"))
        web.flavor = flavor
        web.save(tmp_path / f"a.{flavor}")
    both = TTCollection()
    both.fonts = [TTFont(font("Abel-Regular")), TTFont(font("Arvo-Bold"))]
    both.save(tmp_path / "both.ttc")
    faces = catalogue(tmp_path)
    assert faces["family"].tolist() == ["Abel", "Abel", "Abel", "Arvo", "Abel"]
    assert faces.groupby("family")["design"].nunique().tolist() == [1, 1]
    assert faces["design"].nunique() == 2


def test_a_cff_font_gives_the_glyphs_of_its_truetype_twin(tmp_path):
    source = TTFont(font("Abel-Regular"))
    shapes, strings = source.getGlyphSet(), {}
    for name in (names := [".notdef", *LETTERS]):
        shapes[name].draw(pen := T2CharStringPen(shapes[name].width, shapes))
        strings[name] = pen.getCharString()
    builder = FontBuilder(source["head"].unitsPerEm, isTTF=False)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({ord(letter): letter for letter in LETTERS})
    builder.setupCFF("Twin", {}, strings, {})
    builder.setupHorizontalMetrics({name: source["hmtx"][name] for name in names})
    builder.setupHorizontalHeader()
    builder.save(tmp_path / "twin.otf")
    assert catalogue(tmp_path)[["status", "lowercase"]].to_numpy().tolist() == [["ok", False]]
    twin, own = (capitals(path, 64, 0)[None] for path in (tmp_path / "twin.otf", font("Abel-Regular")))
    assert overlaps(twin, own) > 0.95


def test_a_font_with_broken_hinting_and_names_is_drawn_unhinted_and_named_by_its_file(tmp_path):
    broken = TTFont(font("Arvo-Bold"))
    broken["prep"].program.fromAssembly("PUSHW[ ] 9999 CALL[ ]")
    for record in broken["name"].names:
        record.platformID, record.platEncID, record.string = 3, 1, b"\xd8\x00\xd8\x00\x01"
    broken.save(tmp_path / "Odd.ttf")
    with pytest.raises(OSError):
        ImageFont.truetype(tmp_path / "Odd.ttf", 64).getbbox("H")
    assert catalogue(tmp_path)[["family", "status"]].to_numpy().tolist() == [["Odd", "ok"]]
    assert overlaps(*(capitals(path, 64, 0)[None] for path in (tmp_path / "Odd.ttf", font("Arvo-Bold")))) > 0.95


@pytest.mark.parametrize(
    "tags",
    [
        "Family,Group/Tag,Weight\nFine Name,/Sans/Glyphic,70\n",
        "Fine Name,/Sans/Glyphic,70\n",
        'Fine Name,"wdth,wght@75,400",/Sans/Glyphic,70\nFine Name,,/Sans/Glyphic,20\n',
    ],
)
def test_a_checkout_of_google_fonts_needs_no_sheet(tmp_path, tags):
    (family := tmp_path / "ofl/abel/static").mkdir(parents=True)
    (tmp_path / "tags/all").mkdir(parents=True)
    (tmp_path / "tags/all/families.csv").write_text(tags)
    (family.parent / "METADATA.pb").write_text('name: "Fine Name"\ncategory: "SANS_SERIF"\nfonts {\n  name: "No"\n}\n')
    for folder in (family, family.parent):
        shutil.copy(font("Abel-Regular"), folder)
    for root in (tmp_path, tmp_path / "ofl"):
        assert api.fonts(root)[["family", "category"]].to_numpy().tolist() == [["Fine Name", "sans-serif"]] * 2
        assert read_tags(tag_sheet(root)) == {"finename": {"/Sans/Glyphic": 70}}


def test_a_test_font_that_nearly_duplicates_a_training_font_is_left_out():
    stems = ["Lato-Bold", "Arvo-Bold", "Lato-Regular", "Poppins-Bold", "Anton-Regular"]
    glyphs = np.stack([capitals(font(stem), 64, 0.03) for stem in stems])
    reissue = resize(capitals(font("Lato-Bold"), 96, 0.03)[None], 64)
    assert not np.array_equal(reissue[0], glyphs[0])
    faces = pd.DataFrame({"face": [*stems, "Copy"], "family": [*stems, "Copy"], "split": ["train"] * 3 + ["test"] * 3})
    duplicates = near_duplicates(faces, np.concatenate([glyphs, reissue]))
    assert duplicates[["face_a", "face_b"]].to_numpy().tolist() == [["Lato-Bold", "Copy"]]
    assert leave_out_duplicates(faces, duplicates)["split"].tolist() == ["train"] * 3 + ["test", "test", "duplicate"]


def test_a_variable_font_gives_a_face_for_each_named_instance(tmp_path):
    shutil.copy(font("Oswald[wght]"), tmp_path)
    faces = catalogue(tmp_path)
    ink = stack_faces(render_glyphs(tmp_path, faces, Glyphs()), faces["face"]).mean((1, 2, 3))
    ink = dict(zip(faces["style"], ink, strict=True))
    assert set(faces["family"]) == {"Oswald"}
    assert ink["Light"] < ink["Regular"] < ink["Bold"]


def test_swashes_are_fitted_by_ink_and_not_clipped():
    for glyph in capitals(font("GreatVibes-Regular"), 64, 4 / 64):
        ys, xs = glyph.nonzero()
        assert min(ys.min(), xs.min()) >= 4 and max(ys.max(), xs.max()) < 60
        assert max(np.ptp(ys), np.ptp(xs)) >= 54


def bars(number):
    pen = TTGlyphPen(None)
    for left, width in ((0, 40), (200 + 50 * number, 100)):
        pen.moveTo((left, 0))
        for point in ((left, 1400), (left + width, 1400), (left + width, 0)):
            pen.lineTo(point)
        pen.closePath()
    return pen.glyph()


@pytest.mark.parametrize(
    ("draw", "status"),
    [(lambda _: TTGlyphPen(None).glyph(), "empty_glyphs"), (lambda _: bars(0), "not_letters"), (bars, "not_letters")],
)
def test_a_font_without_real_letters_is_refused(tmp_path, draw, status):
    fake = TTFont(font("Abel-Regular"))
    for number, letter in enumerate(LETTERS):
        fake["glyf"][letter] = draw(number)
    fake.save(tmp_path / "fake.ttf")
    assert catalogue(tmp_path)["status"].tolist() == [status]


def test_a_damaged_or_crashing_file_costs_only_itself(tmp_path, monkeypatch):
    whole = font("Abel-Regular").read_bytes()
    for name, data in {"a": whole, "crash": whole, "cut": whole[:900], "empty": b"", "z": whole}.items():
        (tmp_path / f"{name}.ttf").write_bytes(data)
    real = catalog.capitals
    monkeypatch.setattr(
        catalog, "capitals", lambda path, *rest: os._exit(1) if path.stem == "crash" else real(path, *rest)
    )
    faces = catalog_faces(tmp_path, list_files(tmp_path, FONT_SUFFIXES), workers=2)
    assert faces["status"].tolist() == ["ok", "unreadable", "unreadable", "unreadable", "ok"]


def length_or_crash(name):
    return os._exit(1) if name == "crash" else len(name)


def test_a_kept_process_that_crashes_is_replaced():
    assert [call_apart(length_or_crash, name) for name in ("a", "crash", "abc")] == [1, None, 3]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_sheet_as_spreadsheets_save_it_reads_like_a_clean_one(tmp_path, encoding, delimiter):
    rows = [
        ["My fonts"],
        [],
        ["File", "Family", "CATEGORY"],
        ["a.ttf", "Café", "Sans Serif"],
        ["", "", ""],
        ["", "b b", "serif"],
    ]
    (sheet := tmp_path / "labels.csv").write_bytes("\r\n".join(map(delimiter.join, rows)).encode(encoding))
    faces = pd.DataFrame({"file": ["b.ttf", "c.ttf", "x/a.ttf"], "family": ["BB", "C", "A"], "face": ["b", "c", "a"]})
    labelled = label_faces(faces, sheet)
    assert labelled["category"].tolist() == ["serif", "", "sans-serif"]
    assert labelled["family"].tolist() == ["BB", "C", "Café"]


def test_related_families_share_a_superfamily():
    assert {superfamily(name) for name in ("Roboto", "Roboto Slab", "RobotoMono", "roboto-flex", "Roboto2")} == {
        "roboto"
    }


NAMES = st.lists(st.text("abcdefgh", min_size=3, max_size=6), min_size=7, max_size=40, unique=True)


@given(NAMES, st.integers(0, 99))
def test_no_superfamily_or_design_is_on_two_sides_and_no_set_is_starved(names, seed):
    families = names + [f"{name} Condensed" for name in names]
    designs = [families[1], *families[1:]]  # the first two are one design
    split = split_faces(collection(families, designs), Split(), seed)["split"].tolist()
    assert split[: len(names)] == split[len(names) :]
    assert split[0] == split[1]
    assert min(split[1 : len(names)].count(name) for name in ("train", "validation", "test")) >= 2


@given(NAMES, st.integers(0, 99), st.integers(2, 6))
def test_folds_keep_the_test_set_and_validate_on_every_other_superfamily(names, seed, folds):
    split = split_faces(collection(names + [f"{name} Mono" for name in names]), Split(), seed)
    sides = pd.concat([fold_of(split, fold, folds, seed)["split"] for fold in range(folds)], axis=1, ignore_index=True)
    assert (sides == "test").eq(split["split"] == "test", axis=0).all(axis=None)
    assert (sides.groupby(split["superfamily"]).nunique() == 1).all(axis=None)
    assert all(sides[fold].value_counts().reindex(["train", "validation"]).min() >= 2 for fold in sides)
    assert (sides == "validation").any(axis=1).eq(split["split"] != "test").all()


def test_hard_negatives_are_two_faces_of_one_family():
    faces = pd.DataFrame({"family": list("aabccc")}, index=range(10, 16))
    hard = hard_negatives(faces, 0)
    assert hard.groupby("face_a").size().to_dict() == dict.fromkeys([10, 11, 13, 14, 15], 325)
    assert (hard["face_a"] != hard["face_b"]).all()
    assert faces.loc[hard["face_a"], "family"].tolist() == faces.loc[hard["face_b"], "family"].tolist()
    assert hard_negatives(faces.iloc[1:4], 0).empty


def test_a_new_font_moves_no_other():
    names = [a + b for a in "abcdefghij" for b in "abcdefghij"]
    before, after = (split_faces(collection(own), Split(), 0)["split"].tolist() for own in (names[:80], names))
    assert after[:80] == before


def test_too_few_families_are_refused_with_the_number_needed():
    with pytest.raises(InputError, match="at least 6"):
        split_faces(collection(["a", "b"]), Split(), 0)


@given(NAMES, st.integers(0, 99))
def test_pairs_are_balanced_unlike_and_within_one_set(names, seed):
    split = split_faces(collection(names), Split(), seed)
    pairs = make_pairs(split, seed)
    assert (pairs.groupby(["face_a", "same"]).size() == 325).all()
    assert (pairs["letter_a"] < pairs["letter_b"]).all()
    assert ((pairs["face_a"] == pairs["face_b"]) == pairs["same"]).all()
    for side in ("face_a", "face_b"):
        assert (split["split"].to_numpy()[pairs[side]] == pairs["split"].to_numpy()).all()


@pytest.mark.parametrize(("family", "refused"), [("Wingdings 2", True), ("Acme Headings", False), ("Weddings", False)])
def test_only_the_names_of_picture_fonts_are_refused(family, refused):
    assert bool(NOT_LETTERS.search(family)) == refused
