"""From encoded video to tracks, with the default detector and recogniser."""

import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from inputs import call, ffmpeg, font, track_video
from PIL import Image, ImageDraw
from scoring import f_measure

from typelens.boxes import CORNERS, as_points, boxes_of, iou
from typelens.config.schema import Config, Frames
from typelens.errors import InputError
from typelens.fonts.raster import open_font
from typelens.media.encoding import encoder
from typelens.media.video import open_video
from typelens.synth.finishes import Finish, paint
from typelens.synth.lettering import Typeface
from typelens.synth.typography import SungWord
from typelens.synth.video import Look, render_video

CJK_FONT = Path("/usr/share/fonts/truetype/wqy/wqy-microhei.ttc")


@pytest.fixture
def track(clip):
    return lambda path: track_video(path, clip[0].with_suffix(".txt"))


def test_the_command_writes_the_documented_columns_and_finds_the_words(clip, tmp_path):
    assert "found 12 of 12 words" in call("typelens", "track", clip[0], "--out", tmp_path / "tracks.csv")
    tracks = pd.read_csv(tmp_path / "tracks.csv")
    assert list(tracks) == ["frame", "time", "word_index", "word", "track_id", *CORNERS, "source", "score"]
    assert tracks["track_id"].nunique() == 12
    assert f_measure(tracks, clip[1]) > 0.97


def test_a_batch_goes_on_past_a_bad_video(clip, tmp_path):
    shutil.copy(clip[0], tmp_path / "unsung.mp4")
    (tmp_path / "page.mp4").write_text("<html>")
    (tmp_path / "page.txt").write_text("words")
    videos = tmp_path / "unsung.mp4", tmp_path / "page.mp4", clip[0]
    printed = call("typelens", "track", *videos, "--out", tmp_path / "out", succeeds=False)
    assert "unsung.mp4: no lyrics file" in printed
    assert "page.mp4: not a readable video" in printed
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["clip.csv"]


def test_the_words_never_found_are_named(clip, tmp_path):
    (lyrics := tmp_path / "more.txt").write_text(clip[0].with_suffix(".txt").read_text() + "silver winter")
    assert "found 12 of 14 words, coverage 81%; never found: silver winter" in call(
        "typelens", "track", clip[0], "--lyrics", lyrics
    )


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.mp4", "-g 24 -bf 3"),
        ("a.mkv", "-g 24 -bf 3 -x264-params open-gop=1"),
        ("a.mov", "-g 24 -x264-params intra-refresh=1"),
        ("a.ts", "-g 24 -c:v libx264"),
        ("a.webm", "-g 24 -deadline realtime"),
        ("a.avi", "-g 24 -bf 2"),
    ],
)
def test_a_videos_parts_decode_to_just_the_frames_of_the_whole(tmp_path, name, options):
    ffmpeg(
        "-f",
        "lavfi",
        "-i",
        "testsrc=s=96x64:r=24:d=14",
        "-pix_fmt",
        "yuv420p",
        *options.split(),
        path := tmp_path / name,
    )

    def frames(part):
        with open_video(path) as video:
            return [(time, frame.to_ndarray().tobytes()) for time, frame in video.frames(part)]

    with open_video(path) as video:
        parts = video.parts()
    assert len(parts) > 2 or name == "a.avi"
    assert [frame for part in parts for frame in frames(part)] == frames(None)


def test_more_workers_give_the_same_tracks(clip, tmp_path):
    ffmpeg("-i", clip[0], "-g", 24, "-crf", 15, path := tmp_path / "keyed.mp4")
    one, two = (track_video(path, clip[0].with_suffix(".txt"), workers=workers).tracks for workers in (1, 2))
    pd.testing.assert_frame_equal(one, two)
    assert one["track_id"].nunique() == 12


def test_boxes_are_as_a_player_shows_them(clip, track, tmp_path):
    """Stored turned and squeezed, with a rotation flag, non-square pixels, 10 bits and a late start."""
    filters = "transpose=1,scale=180:640,setsar=2"
    ffmpeg("-i", clip[0], "-an", "-vf", filters, "-pix_fmt", "yuv420p10le", "-crf", "12", tmp_path / "turned.mp4")
    ffmpeg(
        "-display_rotation", 90, "-i", tmp_path / "turned.mp4", "-c", "copy", "-output_ts_offset", 5, tmp_path / "a.mov"
    )
    tracks = track(tmp_path / "a.mov").tracks
    assert f_measure(tracks, clip[1]) > 0.95
    np.testing.assert_allclose(tracks["time"], tracks["frame"] / 24, atol=1e-3)


@pytest.mark.parametrize(
    ("name", "options", "scale"),
    [
        ("hevc.mkv", "-c:v libx265 -preset ultrafast -x265-params log-level=none -vf scale=1920:1080", 3),
        ("fast.mp4", "-vf fps=120", 1),
        ("slow.webm", "-deadline realtime -vf fps=12", 1),
        ("uneven.mkv", "-vf select=lt(t\\,3)+not(mod(n\\,3)) -fps_mode vfr", 1),
        ("portrait.mp4", "-vf pad=640:1136", 1),
    ],
)
def test_any_codec_size_or_rate_gives_the_same_words_at_the_same_times(clip, track, tmp_path, name, options, scale):
    ffmpeg("-i", clip[0], "-an", *options.split(), tmp_path / name)
    found, true = (rows.groupby("word_index") for rows in (track(tmp_path / name).tracks, clip[1]))
    np.testing.assert_allclose(found["time"].agg(["min", "max"]), true["frame"].agg(["min", "max"]) / 24, atol=0.13)
    np.testing.assert_allclose(found[["y1", "y3"]].median() / scale, true[["y1", "y3"]].median(), atol=3)


def test_words_are_found_at_any_angle_with_their_own_top_left_first(tmp_path):
    frame, face, true = np.full((720, 1280, 3), 40, np.uint8), Typeface(font("Poppins-Bold")), []
    words = {"river": 0, "morning": 90, "lantern": -90, "harbour": 35, "light": 180, "silver": -125}
    for number, (word, degrees) in enumerate(words.items()):
        ink = face.set(word).ink
        corners = (np.array([-1, 1, 1, -1]) * ink.shape[1] + 1j * np.array([-1, -1, 1, 1]) * len(ink)) * 0.35
        true.append(
            as_points(
                corners * np.exp(1j * np.radians(degrees)) + complex(240 + number % 3 * 400, 190 + number // 3 * 340)
            )
        )
        paint(frame, ink, true[-1], Finish(np.full((1, 1, 3), 240, np.uint8)))
    with encoder(tmp_path / "a.mp4", (1280, 720), 12) as write:
        for _ in range(12):
            write(frame)
    (tmp_path / "a.txt").write_text(" ".join(words))
    found, true = boxes_of(track_video(tmp_path / "a.mp4").tracks.query("frame == 6")), np.array(true)
    assert (iou(found, true).diagonal() > 0.5).all()
    assert np.linalg.norm(found[:, :1] - true, axis=2).argmin(1).tolist() == [0] * 6


@pytest.mark.skipif(not CJK_FONT.exists(), reason="needs Debian's fonts-wqy-microhei")
def test_chinese_is_tracked_by_character(tmp_path):
    with encoder(tmp_path / "a.mp4", (640, 360), 12) as write:
        for line in ["月光照在河面"] * 12 + ["我们一起回家"] * 12:
            frame = Image.new("RGB", (640, 360), "navy")
            ImageDraw.Draw(frame).text((140, 150), line, "white", open_font(CJK_FONT, 60))
            write(np.array(frame))
    (tmp_path / "a.txt").write_text("月光照在河面\n我们一起回家", encoding="utf-8")
    words = track_video(tmp_path / "a.mp4").tracks.groupby("word_index")[["frame", "x1"]].first()
    assert words["frame"].tolist() == [0] * 6 + [12] * 6
    np.testing.assert_allclose(words["x1"], np.tile(140 + 60 * np.arange(6), 2), atol=20)


def test_another_songs_lyrics_and_a_video_without_text_are_flagged(clip, track, tmp_path):
    (lyrics := tmp_path / "other.txt").write_text("the winter bus is late again\nand nobody minds the cold")
    assert track_video(clip[0], lyrics, Config(frames=Frames(reads_per_second=2))).summary["status"] == "low_coverage"
    ffmpeg("-f", "lavfi", "-i", "color=navy:s=320x180:d=1", tmp_path / "blank.mp4")
    assert track(tmp_path / "blank.mp4").summary["status"] == "no_text"


def test_a_still_picture_is_read_only_when_small_text_changes(tmp_path):
    words = [SungWord("hand", 1, 2, 0), SungWord("band", 2, 9, 1)]
    render_video(tmp_path / "a.mp4", words, Look(font("Lato-Regular"), em=0.055), 4, None)
    (tmp_path / "a.txt").write_text("hand band")
    tracked = track_video(tmp_path / "a.mp4")
    assert tracked.frames.loc[tracked.frames["read"], "time"].tolist() == [0, 1, 2]
    assert tracked.tracks.groupby("word")["time"].min().to_dict() == {"hand": 1, "band": 2}
    assert tracked.summary["duration"] == pytest.approx(4)


@pytest.mark.parametrize(("name", "options"), [("a.mp4", ["-movflags", "faststart"]), ("a.mkv", [])])
def test_a_download_cut_short_gives_what_decodes_marked_as_partial(clip, track, tmp_path, name, options):
    ffmpeg("-i", clip[0], "-c", "copy", *options, path := tmp_path / name)
    assert not track(path).summary["partial"]
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    tracked = track(path)
    assert tracked.summary["partial"] and 24 < len(tracked.frames) < 144 and tracked.summary["found"] >= 4


def test_cover_art_is_not_a_video_and_a_playlist_is_not_followed(clip, track, tmp_path):
    ffmpeg("-i", clip[0], "-frames:v", 1, cover := tmp_path / "cover.png")
    streams = "-map", "0:a", "-map", "1", "-c", "copy", "-disposition:v", "attached_pic"
    ffmpeg("-i", clip[0], "-i", cover, *streams, tmp_path / "song.mp4")
    with pytest.raises(InputError, match="no video stream"):
        track(tmp_path / "song.mp4")
    shutil.copy(clip[0], tmp_path / "other.mp4")
    (tmp_path / "list.mp4").write_text("ffconcat version 1.0\nfile other.mp4\n")
    with pytest.raises(InputError, match="not a readable"):
        track(tmp_path / "list.mp4")
