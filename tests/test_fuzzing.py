"""Whatever a file holds, its reader gives a result or an InputError, and does so in bounded time and memory."""

from contextlib import suppress

import numpy as np
import pytest
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from hypothesis import example, given, settings
from hypothesis import strategies as st
from inputs import ffmpeg, font, track_video
from scipy.io import wavfile

from typelens.config.load import load_config, read_yaml
from typelens.errors import InputError
from typelens.fonts.catalog import catalog_faces
from typelens.fonts.google import family_labels
from typelens.fonts.labels import label_faces, read_tags
from typelens.fonts.tables import FACES
from typelens.search.pair_sheets import picture_paths, read_pairs
from typelens.styles.taggram import tag_music
from typelens.tracking.corrections import read_corrections
from typelens.tracking.lyrics import read_lyrics
from typelens.tracking.truth import read_truth

ONE_FACE = FACES.of([("a.ttf", "Abel", "Regular", "ok", "", "a.ttf", 0, "", True, "")])
READERS = {  # by the file's name: its reader, and a sound file
    "a.txt": (read_lyrics, "Song Lyrics\n[Chorus]\nhold on, 月光\n12Embed"),
    "a.lrc": (read_lyrics, "[ar:x]\n[offset:+50]\n[00:01.50][01:02.00]<00:01.50> hold on\n"),
    "a.srt": (read_lyrics, "1\n00:00:01,000 --> 00:00:02,000\n<i>hold</i> on\n"),
    "a.vtt": (read_lyrics, "WEBVTT\n\n00:01.000 --> 00:02.000\nhold <00:00:01.500><c>on</c>\n"),
    "a.ass": (read_lyrics, "[Events]\nDialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{\\k20\\p0}hold\\Non\n"),
    "labels.csv": (lambda path: label_faces(ONE_FACE, path), "file,family,category\na.ttf,Abel,serif\n"),
    "tags.csv": (read_tags, "family,tag,weight\nAbel,/Sans/Glyphic,70\n"),
    "METADATA.pb": (lambda path: family_labels({"a.ttf": path}), 'name: "Abel"\ncategory: "SERIF"\n'),
    "pairs.csv": (lambda path: list(picture_paths(read_pairs(path), path)), "a,b,note\nx.png,y.png,1\n"),
    "corrections.csv": (read_corrections, "time,word,action,new_word_index,x1,y1\n1.5,on,change,2,3,4\n"),
    "truth.csv": (
        lambda path: read_truth([path], (64, 36), 0),
        "frame,word_index,x1,y1,x2,y2,x3,y3,x4,y4\n0,1,2,3,4,5,6,7,8,9\n",
    ),
    "frame_1.xml": (
        lambda path: read_truth([path], (64, 36), 0),
        '<?xml version="1.0" encoding="utf-8"?><a><size><width>64</width></size><object><name>on</name><robndbox>'
        "<cx>1</cx><cy>2</cy><w>3</w><h>4</h><angle>0</angle></robndbox></object></a>",
    ),
    "config.yaml": (
        lambda path: load_config(read_yaml(path)),
        "preset: demo\nseed: 1\nfonts: {path: a, shards: 2}\ndetection:\n  detector: fast\nexperiments: [garfinkiel]\n",
    ),
}
TELLING = ["", *'\n\r\0",;[{<:-', "nan", "inf", "1e999", "9" * 5000, "2020-13-45"]
PIECES = st.sampled_from([piece.encode() for piece in TELLING]) | st.binary(max_size=3) | st.text().map(str.encode)


def damaged(data, edits):
    for share, length, piece in edits:
        place = round(share * len(data))
        data = data[:place] + piece + data[place + length :]
    return data


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzzed")


@pytest.mark.filterwarnings("ignore:Failed to parse")
@pytest.mark.parametrize("name", READERS)
@settings(max_examples=250)
@given(edits=st.lists(st.tuples(st.integers(0, 200).map(lambda n: n / 200), st.integers(0, 4), PIECES), max_size=3))
@example(edits=[])
def test_a_damaged_text_file_is_read_or_refused_in_one_line(folder, name, edits):
    read, text = READERS[name]
    (folder / name).write_bytes(damaged(text.encode(), edits))
    try:
        assert read(folder / name) is not None
    except InputError as error:
        assert edits and "\n" not in str(error)


def test_every_damaged_font_gets_a_row(tmp_path):
    rng, whole = np.random.default_rng(0), np.frombuffer(font("Abel-Regular").read_bytes(), np.uint8)
    for number in range(150):
        data = whole.copy()
        data[rng.integers(0, 600 if number % 2 else len(data), 8)] = rng.integers(0, 256, 8)
        data.tofile(tmp_path / f"{number}.ttf")
    faces = catalog_faces(tmp_path, [f"{number}.ttf" for number in range(150)])
    assert faces["file"].nunique() == 150 and {"ok", "unreadable"} <= set(faces["status"])


@pytest.mark.parametrize("suffix", [".mp4", ".mkv", ".ts"])
def test_a_damaged_video_is_used_or_refused(clip, tmp_path, suffix):
    ffmpeg("-i", clip[0], "-t", 1.5, "-c", "copy", path := tmp_path / f"a{suffix}")
    rng, whole, used = np.random.default_rng(0), np.fromfile(path, np.uint8), 0
    for _ in range(6):
        data = whole.copy()
        data[rng.integers(0, len(data), 40)] = rng.integers(0, 256, 40)
        data.tofile(path)
        with suppress(InputError):
            used += len(track_video(path, clip[0].with_suffix(".txt")).frames) > 0
    assert used


@pytest.mark.parametrize(
    "text",
    [
        "on " * 20_001,
        "a" * 1_999_000,
        "1." * 900_000,
        "[00:01.00]" * 50_000 + "on " * 300_000,
        " " * 10**6 + "a" * 2000,
    ],
    ids=["words", "one word", "digits", "repeats", "spaces"],
)
def test_lyrics_past_the_limits_are_refused(tmp_path, text):
    (tmp_path / "a.txt").write_text(text)
    with pytest.raises(InputError, match="over the limit"):
        read_lyrics(tmp_path / "a.txt")


@pytest.mark.parametrize(("units_per_em", "status"), [(2000, "ok"), (1800, "unreadable"), (16, "unreadable")])
def test_a_glyph_of_over_16_ems_is_refused(tmp_path, units_per_em, status):
    giant, pen = TTFont(font("Abel-Regular")), TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((0, 30_000))
    pen.lineTo((30_000, 0))
    pen.closePath()
    giant["glyf"]["A"], giant["head"].unitsPerEm = pen.glyph(), units_per_em
    giant.save(tmp_path / "a.ttf")
    assert catalog_faces(tmp_path, ["a.ttf"])["status"].tolist() == [status]


def test_video_and_sound_past_the_limits_are_refused(clip, tmp_path):
    ffmpeg("-f", "lavfi", "-i", "color=s=16x16:r=0.01:d=15000", tmp_path / "long.mp4")
    ffmpeg("-f", "lavfi", "-i", "color=s=8400x8400", "-frames:v", 1, "-c:v", "mjpeg", tmp_path / "large.avi")
    wavfile.write(tmp_path / "long.wav", 10, np.ones(150_000, np.int16))
    for name in ("long.mp4", "large.avi"):
        with pytest.raises(InputError, match="over the limit"):
            track_video(tmp_path / name, clip[0].with_suffix(".txt"))
    with pytest.raises(InputError, match="over the limit of 4 hours"):
        tag_music(tmp_path / "long.wav")
