"""`typelens complete`, with the shipped network, on real fonts cut down to a few capitals."""

from io import BytesIO

import numpy as np
import ots
import pytest
from fontTools import subset
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.ttLib import TTCollection, TTFont
from fontTools.ttLib.tables._g_l_y_f import Glyph
from inputs import call, font
from PIL import Image, ImageOps

from typelens import api
from typelens.complete.assembly import add_glyphs
from typelens.complete.placing import Glyph as Placed
from typelens.complete.truetype import blank_font
from typelens.fonts.raster import capitals, ink, open_font
from typelens.fonts.tables import LETTERS

SHOWN = "AHORS"
WANTED = "".join(letter for letter in LETTERS if letter not in SHOWN)


def partial(path, stem="Lato-Regular", text=SHOWN + "abc 1"):
    cutter = subset.Subsetter(subset.Options(notdef_outline=True, name_IDs=["*"]))
    cutter.populate(text=text)
    cutter.subset(cut := TTFont(font(stem)))
    cut.flavor = {".woff2": "woff2"}.get(path.suffix)
    cut.save(path)
    return path


def sanitized(data, tmp_path):
    (path := tmp_path / "checked.ttf").write_bytes(data)
    checked = ots.sanitize(str(path), capture_output=True, text=True)
    assert checked.returncode == 0, checked.stderr
    opened = TTFont(BytesIO(data))
    assert opened.sfntVersion == "\0\1\0\0" and not opened.flavor
    assert set(map(ord, LETTERS)) <= opened.getBestCmap().keys()
    return opened


def overlaps(data, stem):
    a, b = (capitals(source, 64, 0.02) > 127 for source in (BytesIO(data), font(stem)))
    return (a & b).sum((1, 2)) / (a | b).sum((1, 2))


def glyph(opened, letter):
    return opened["glyf"][opened.getBestCmap()[ord(letter)]]


def test_the_command_writes_a_font_and_a_specimen_and_leaves_the_designers_work_alone(tmp_path):
    source = partial(tmp_path / "My [draft].v2.ttf")
    before = source.read_bytes()
    assert f"generated {WANTED}" in call("typelens", "complete", source, "--out", tmp_path / "out")
    data = (tmp_path / "out/My [draft].v2.ttf").read_bytes()
    old, new = TTFont(source), sanitized(data, tmp_path)
    assert source.read_bytes() == before and data == api.complete(source).data
    for name in old.getGlyphOrder():
        at = new.getGlyphName(old.getGlyphID(name))
        assert new["glyf"][at].compile(new["glyf"]) == old["glyf"][name].compile(old["glyf"])
        assert new["hmtx"][at] == old["hmtx"][name]
    assert new.reader["GPOS"] == old.reader["GPOS"]
    assert [new["name"].getDebugName(n) for n in (1, 6)] == ["Lato Completed", "LatoCompleted-Regular"]
    assert new["name"].getDebugName(0) == old["name"].getDebugName(0)
    colours = np.asarray(Image.open(tmp_path / "out/My [draft].v2.specimen.png")).reshape(-1, 3)
    assert (colours == (0x17, 0x60, 0xC4)).all(1).sum() > 20_000 < (colours == 0).all(1).sum()


@pytest.mark.parametrize("stem", ["Poppins-Black", "Arvo-Regular", "Lato-Italic"])
def test_new_letters_follow_the_references_and_stand_on_the_line(tmp_path, stem):
    data = api.complete(partial(tmp_path / "a.ttf", stem)).data
    new, real = sanitized(data, tmp_path), TTFont(font(stem))
    height = glyph(real, "H").yMax
    assert overlaps(data, stem).mean() > 0.7
    for letter in "EFILTZ":
        assert (glyph(new, letter).yMin, glyph(new, letter).yMax) == pytest.approx((0, height), abs=0.03 * height)
    assert np.median([len(glyph(new, letter).coordinates) for letter in WANTED]) <= 80
    advances = [[own["hmtx"][own.getBestCmap()[ord(letter)]][0] for letter in WANTED] for own in (new, real)]
    assert np.abs(np.log(np.divide(*advances))).mean() < 0.1


@pytest.mark.parametrize("shown", ["Q", "I", LETTERS[1:], LETTERS])
def test_any_number_of_references_will_do(tmp_path, shown):
    completed = api.complete(partial(tmp_path / "a.ttf", text=shown))
    sanitized(completed.data, tmp_path)
    assert sorted(completed.generated + shown) == list(LETTERS)
    assert overlaps(completed.data, "Lato-Regular").mean() > 0.45


def test_a_monospaced_font_stays_monospaced(tmp_path):
    new = sanitized(api.complete(partial(tmp_path / "a.ttf", "SpaceMono-Regular")).data, tmp_path)
    assert len({new["hmtx"][new.getBestCmap()[ord(letter)]][0] for letter in LETTERS}) == 1


def test_every_container_gives_the_same_letters(tmp_path):
    plain = TTFont(partial(tmp_path / "a.ttf"))
    (collection := TTCollection()).fonts = [TTFont(tmp_path / "a.ttf"), TTFont(font("Abel-Regular"))]
    collection.save(tmp_path / "a.ttc")
    builder, glyphs, strings = FontBuilder(font=TTFont(tmp_path / "a.ttf")), plain.getGlyphSet(), {}
    for name in plain.getGlyphOrder():
        glyphs[name].draw(pen := T2CharStringPen(glyphs[name].width, glyphs))
        strings[name] = pen.getCharString()
    for tag in {"glyf", "loca", "fpgm", "prep", "cvt ", "gasp"} & set(plain.keys()):
        del builder.font[tag]
    builder.isTTF = False
    builder.setupCFF("Cubic", {}, strings, {})
    builder.setupMaxp()
    builder.save(tmp_path / "a.otf")
    expected = capitals(BytesIO(api.complete(tmp_path / "a.ttf").data), 64, 0.02).astype(int)
    for path in (partial(tmp_path / "a.woff2"), tmp_path / "a.ttc", tmp_path / "a.otf"):
        sanitized(data := api.complete(path).data, tmp_path)
        assert np.abs(capitals(BytesIO(data), 64, 0.02) - expected).mean() < 6


def test_a_variable_font_is_completed_at_its_default(tmp_path):
    source = partial(tmp_path / "a.ttf", "Oswald[wght]")
    new = sanitized(api.complete(source).data, tmp_path)
    assert "fvar" not in new and glyph(new, "R").coordinates == glyph(TTFont(source), "R").coordinates


def test_empty_glyphs_and_stand_ins_count_as_missing(tmp_path):
    draft = TTFont(font("Abel-Regular"))
    draft["glyf"]["B"], draft["glyf"]["C"] = Glyph(), draft["glyf"][".notdef"]
    for table in draft["cmap"].tables:
        table.cmap |= dict.fromkeys(map(ord, "XYZ"), "question")
    draft.save(tmp_path / "a.ttf")
    completed = api.complete(tmp_path / "a.ttf", family="新 <b>")
    new = sanitized(completed.data, tmp_path)
    assert completed.generated == "BCXYZ" and new["name"].getBestFamilyName() == "新 <b>"
    assert new.getGlyphID(new.getBestCmap()[ord("B")]) == draft.getGlyphID("B")
    assert glyph(new, "?").coordinates == draft["glyf"]["question"].coordinates


def test_pictures_of_any_size_and_colours_become_a_font(tmp_path):
    (folder := tmp_path / "sketch.1").mkdir()
    for letter, size, suffix in zip(
        SHOWN, (240, 300, 150, 700, 200), ("png", "jpg", "PNG", "png", "webp"), strict=True
    ):
        picture = ImageOps.expand(ink(open_font(font("Arvo-Regular"), size), letter), size // 5)
        colours = ("white", "navy") if letter in "AHR" else ("black", "yellow")
        ImageOps.colorize(picture, *colours).save(folder / f"{letter}.{suffix}")
    (folder / "notes.txt").write_text("mine")
    call("typelens", "complete", folder, "--out", tmp_path)
    new = sanitized(data := (tmp_path / "sketch.1.ttf").read_bytes(), tmp_path)
    scores = overlaps(data, "Arvo-Regular")
    assert scores[[LETTERS.index(letter) for letter in SHOWN]].min() > 0.88 and scores.mean() > 0.7
    assert [glyph(new, letter).yMax for letter in "HET"] == pytest.approx([new["OS/2"].sCapHeight] * 3, rel=0.03)


def test_a_script_gets_whole_letters_or_says_which_are_doubtful(tmp_path):
    completed = api.complete(partial(tmp_path / "a.ttf", "Zeyada"))
    new = sanitized(completed.data, tmp_path)
    assert all(1 <= glyph(new, letter).numberOfContours <= 5 for letter in WANTED)


def test_a_barcode_is_refused(tmp_path):
    bars = blank_font("Shop")
    bar = np.array([[0, 0, 1], [0, 1400, 1], [90, 1400, 1], [90, 0, 1]])
    add_glyphs(bars, {"ABC"[n]: Placed([bar, bar + np.array([200 + 100 * n, 0, 0])], 900) for n in range(3)})
    bars.save(tmp_path / "a.ttf")
    with pytest.raises(api.InputError, match="bars"):
        api.complete(tmp_path / "a.ttf")


def refused(folder, *arguments):
    return call("typelens", "complete", *arguments, cwd=folder, succeeds=False)


def test_a_bad_input_costs_only_itself(tmp_path):
    (tmp_path / "page.ttf").write_text("<html>Not found</html>")
    (tmp_path / "empty").mkdir()
    partial(tmp_path / "small.ttf", text="abc")
    whole = partial(tmp_path / "a.ttf").read_bytes()
    (tmp_path / "cut.ttf").write_bytes(whole[: len(whole) // 2])
    problems = dict.fromkeys(("page.ttf", "cut.ttf", "gone.otf"), "not a readable font")
    problems |= {"small.ttf": "it has no capital", "empty": "it holds no picture"}
    printed = refused(tmp_path, *problems, "a.ttf", "--out", "out")
    assert all(f"{name}: {problem}" in printed for name, problem in problems.items())
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["a.specimen.png", "a.ttf"]


def test_no_font_of_the_users_is_overwritten_and_no_output_is_written_twice(tmp_path):
    before = partial(tmp_path / "a.ttf").read_bytes()
    partial(tmp_path / "a.woff2")
    (tmp_path / "link").symlink_to(tmp_path)
    assert "is one of the inputs" in refused(tmp_path, "a.ttf", "--out", "link")
    assert "both become" in refused(tmp_path, "a.ttf", "a.woff2", "--out", "out")
    assert "was not written by typelens" in refused(tmp_path, "a.woff2", "--out", ".")
    assert (tmp_path / "a.ttf").read_bytes() == before
    for _ in range(2):
        call("typelens", "complete", "a.ttf", "--out", "out", cwd=tmp_path)
