"""Folders as users really have them, through the commands and through the workflow."""

import shutil

import numpy as np
import pandas as pd
import pytest
from fontTools.ttLib import TTCollection, TTFont, newTable
from fontTools.ttLib.tables.sbixGlyph import Glyph
from fontTools.ttLib.tables.sbixStrike import Strike
from inputs import LYRICS, call, ffmpeg, font

from typelens.fonts.tables import CATALOG, LETTERS
from typelens.styles.tables import FONT_CLASSES, TAGGRAM, WORD_FONTS
from typelens.tracking.tables import TRACKS, VIDEOS

LINES = LYRICS.splitlines()
LRC = "[ar:x]\r\n[offset:+100]\r\n" + "\r\n".join(f"[00:0{2 * n}.00]{LINES[n]}" for n in (2, 0, 1))
SRT = "".join(f"{n}\n00:00:0{2 * n},000 --> 00:00:0{2 * n + 1},000\n♪ <i>{LINES[n]}</i>\n\n" for n in range(3))
PASTED = f"Lantern Lyrics\n[Chorus]\n\n{LYRICS.upper()}12Embed"
SAME_VIDEO = {  # its options for ffmpeg, and its lyrics
    "Song [dQw4w9WgXcQ].webm": ("-c:v libaom-av1 -usage realtime -cpu-used 8 -c:a libopus -ac 6", ".txt", PASTED),
    "twin.TS": ("-c copy -output_ts_offset 30", ".lrc", LRC),
    "twin.mov": ("-vf scale=3840:2160,fps=12 -preset ultrafast -pix_fmt yuv420p10le -ar 48000", ".lrc", LRC),
    "歌 {video} 'a'.mkv": ("-vf select=lt(t\\,3)+not(mod(n\\,2)) -fps_mode vfr -c:a aac -ar 44100", ".srt", SRT),
}
LEFT_OUT = {"cover.mp4": "no_video", "blank.mp4": "no_text", "alone.mp4": "no_lyrics", "other.mp4": "low_coverage"}
FONT_STATUS = {
    **dict.fromkeys(("deep/A.TTF", "a.woff2", "both.ttc", "variable.ttf"), "ok"),
    **{"symbol.ttf": "no_latin", "boxes.ttf": "missing_letters", "bitmaps.ttf": "unreadable"},
    **dict.fromkeys(("cut.ttf", "empty.otf", "page.ttf"), "unreadable"),
}


def write_fonts(folder):
    (folder / "deep").mkdir(parents=True)
    whole = font("Abel-Regular").read_bytes()
    for name, data in {"deep/A.TTF": whole, "cut.ttf": whole[:900], "empty.otf": b"", "page.ttf": b"<html>"}.items():
        (folder / name).write_bytes(data)
    shutil.copy(font("Oswald[wght]"), folder / "variable.ttf")
    web, symbol, boxes, bitmaps, *members = (TTFont(font("Abel-Regular")) for _ in range(6))
    web.flavor, both = "woff2", TTCollection()
    both.fonts, symbol["cmap"].tables = members, []
    for table in boxes["cmap"].tables:
        table.cmap |= dict.fromkeys(map(ord, LETTERS), ".notdef")
    bitmaps["sbix"] = newTable("sbix")
    bitmaps["sbix"].strikes = {109: Strike(ppem=109, resolution=72)}
    bitmaps["sbix"].strikes[109].glyphs = {letter: Glyph(letter) for letter in LETTERS}
    bitmaps.ensureDecompiled()
    del bitmaps["glyf"], bitmaps["loca"]
    made = {"a.woff2": web, "both.ttc": both, "symbol.ttf": symbol, "boxes.ttf": boxes, "bitmaps.ttf": bitmaps}
    for name, own in made.items():
        own.save(folder / name)
    (folder / "labels.csv").write_text("My fonts;\r\n\r\nFAMILY;Category\r\nabel;Sans Serif\r\n;\r\n", "utf-8-sig")


def write_videos(folder, clip):
    folder.mkdir()
    for name, (options, suffix, lyrics) in SAME_VIDEO.items():
        ffmpeg("-i", clip, *options.split(), folder / name)
        (folder / name).with_suffix(suffix).write_text(lyrics, "utf-16" if suffix == ".lrc" else "utf-8-sig")
    ffmpeg("-i", clip, "-frames:v", 1, cover := folder / "cover.png")
    art = "-map 0:a -map 1 -c copy -disposition:v attached_pic"
    ffmpeg("-i", clip, "-i", cover, *art.split(), folder / "cover.mp4")
    ffmpeg("-f", "lavfi", "-i", "color=navy:s=320x180:d=1", "-f", "lavfi", "-i", "sine=d=1", folder / "blank.mp4")
    for name in ("alone.mp4", "other.mp4"):
        ffmpeg("-i", clip, "-t", 2, "-c", "copy", folder / name)
    for stem, lyrics in {"cover": LYRICS, "blank": LYRICS, "other": "hold your winter bus, it is late again"}.items():
        (folder / f"{stem}.txt").write_text(lyrics)


@pytest.fixture(scope="module")
def awkward(tmp_path_factory, clip):
    folder = tmp_path_factory.mktemp("awkward")
    write_fonts(folder / "fonts")
    write_videos(folder / "videos", clip[0])
    (folder / "config").mkdir()
    (folder / "config/config.yaml").write_text("{fonts: {path: fonts, shards: 1}, videos: {path: videos}}", "utf-16")
    targets = "results/fonts/catalog.parquet", "results/styles/font_vectors.parquet"
    call("typelens", "run", "-d", folder, *targets, "results/styles/music_vectors.parquet")
    return folder


def test_the_command_and_the_workflow_catalogue_every_font_alike(awkward, tmp_path):
    call("typelens", "fonts", awkward / "fonts", "--out", tmp_path / "fonts.parquet")
    catalog = CATALOG.read(awkward / "results/fonts/catalog.parquet")
    pd.testing.assert_frame_equal(catalog, pd.read_parquet(tmp_path / "fonts.parquet"))
    assert dict(zip(catalog["file"], catalog["status"], strict=True)) == FONT_STATUS
    assert set(catalog.query("family == 'Abel'")["category"]) == {"sans-serif"}


def test_many_fonts_need_few_open_files(tmp_path):
    for number in range(200):
        (tmp_path / f"{number}.ttf").symlink_to(font("Abel-Regular"))
    call("prlimit", "--nofile=64", "typelens", "fonts", tmp_path, "--out", tmp_path / "fonts.csv")
    assert pd.read_csv(tmp_path / "fonts.csv")["status"].tolist() == ["ok"] * 200


def test_the_workflow_says_why_each_video_is_left_out(awkward):
    videos = VIDEOS.read(awkward / "results/videos/coverage.parquet").set_index("file")
    assert videos["status"].to_dict() == dict.fromkeys(SAME_VIDEO, "ok") | LEFT_OUT


def test_any_container_and_lyrics_format_gives_the_same_words_fonts_and_music(awkward, clip):
    names = VIDEOS.read(awkward / "results/videos/coverage.parquet").set_index("file").loc[list(SAME_VIDEO), "video"]
    folders = [awkward / "results/videos" / name for name in names]
    for folder in folders:
        starts = TRACKS.read(folder / "tracks.parquet").groupby("word_index")["time"].min()
        np.testing.assert_allclose(starts, clip[1].groupby("word_index")["frame"].min() / 24, atol=0.13)
    fonts = np.array([WORD_FONTS.read(folder / "word_fonts.parquet")[list(FONT_CLASSES)].mean() for folder in folders])
    tags = np.array([TAGGRAM.read(folder / "taggram.parquet").mean() for folder in folders])
    assert np.ptp(fonts, axis=0).max() < 0.1 and np.ptp(tags, axis=0).max() < 0.2


def test_the_command_gives_the_workflows_tracks(awkward, tmp_path):
    videos = [awkward / "videos" / name for name in (*SAME_VIDEO, *LEFT_OUT) if name != "twin.mov"]
    printed = call("typelens", "track", *videos, "--out", tmp_path, "--format", "parquet", succeeds=False)
    assert all(name in printed for name in LEFT_OUT)
    names = VIDEOS.read(awkward / "results/videos/coverage.parquet").set_index("file")["video"]
    for video in videos[:3]:
        ours = TRACKS.read(awkward / "results/videos" / names[video.name] / "tracks.parquet")
        pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / f"{video.stem}.parquet"), ours, atol=0.01)
