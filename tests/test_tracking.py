import shutil
from itertools import combinations_with_replacement, pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from inputs import call, ffmpeg, font

from typelens.config.schema import Config, Frames
from typelens.errors import InputError
from typelens.synth.typography import SungWord
from typelens.synth.video import Look, render_video
from typelens.tracking.boxes import boxes_of, height_of
from typelens.tracking.following import follow_words
from typelens.tracking.frames import index_frames
from typelens.tracking.ink import fit_words
from typelens.tracking.interpolation import interpolate_tracks
from typelens.tracking.matching import match_lyrics, warp
from typelens.tracking.pipeline import track_video
from typelens.tracking.tables import CORNERS, DETECTIONS, FRAMES


def f_measure(tracks, truth):
    """A box is right if it has the true word and every corner within a third of the word's height."""
    both = truth.reset_index().merge(tracks.reset_index(), on=["frame", "word_index"])
    real, found = boxes_of(truth)[both["index_x"]], boxes_of(tracks)[both["index_y"]]
    right = (np.linalg.norm(real - found, axis=2).max(1) < height_of(real) / 3).sum()
    return 2 * right / (len(truth) + len(tracks))


def follow(lyrics, shown):
    """Tracks from perfect detections. `shown` lists (text, first frame, last frame, x at frame 0, x a frame)."""
    frames = FRAMES.of((n, n / 24, n % 3 == 0, n % 3 == 0) for n in range(720))
    square = np.array([[0, 0], [80, 0], [80, 40], [0, 40]])
    detections = DETECTIONS.of(
        (n, n / 24, text, 1, *(square + np.array([x + speed * n, 0])).ravel(), None)
        for n in range(0, 720, 3)
        for text, first, last, x, speed in shown
        if first <= n <= last
    )
    matches = match_lyrics(lyrics.split(), detections, frames, Config().matching)
    return interpolate_tracks(follow_words(matches, detections, frames, Config().tracking), frames)


def spans(tracks):
    return {word: (own.min(), own.max()) for word, own in tracks.groupby("word_index")["frame"]}


@given(arrays(np.int64, st.tuples(st.integers(1, 4), st.integers(1, 7)), elements=st.integers(0, 5)), st.integers(1, 8))
def test_the_warping_path_is_the_cheapest_allowed(distances, max_skip):
    def allowed(path):
        return all(0 <= b - a <= max_skip for a, b in pairwise(path))

    words, frames = distances.shape
    paths = filter(allowed, combinations_with_replacement(range(frames), words))
    path = warp(list(distances), max_skip)
    assert allowed(path)
    assert distances[range(words), path].sum() == min(distances[range(words), other].sum() for other in paths)


@given(st.integers(0, 999), st.floats(4, 300), st.floats(4, 300), st.lists(st.floats(0, 1), min_size=2, max_size=12))
def test_any_reading_of_any_picture_gives_each_word_a_real_box(seed, width, height, places):
    picture = np.random.default_rng(seed).integers(0, 1 + seed % 256, (9, 16, 3), np.uint8).repeat(9, 0).repeat(9, 1)
    spans = np.sort(places)[: len(places) // 2 * 2].reshape(-1, 2)
    boxes = np.array(fit_words(picture, np.array([[0, 0], [width, 0], [width, height], [0, height]]), spans))
    assert len(boxes) == len(spans)
    assert (boxes[:, 2] > boxes[:, 0]).all()


@given(st.lists(st.tuples(st.sampled_from(["go", "on", "gone"]), *[st.integers(0, 200)] * 3), max_size=8), st.data())
def test_a_word_is_in_one_place_at_a_time_and_a_track_is_one_word(showings, data):
    lyrics = data.draw(st.lists(st.sampled_from(["go", "on", "gone", "..."]), min_size=1, max_size=8))
    tracks = follow(" ".join(lyrics), [(text, first, first + length, x, 0) for text, first, length, x in showings])
    assert not tracks.duplicated(["frame", "word_index"]).any()
    assert (tracks.groupby("track_id")["word_index"].nunique() == 1).all()


def test_like_words_on_one_line_are_taken_in_reading_order():
    shown = [(text, 30, 90, x, 0) for text, x in (("on", 900), ("hold", 600), ("on", 300), ("hold", 0))]
    assert follow("hold on hold on", shown).groupby("word_index")["x1"].first().tolist() == [0, 300, 600, 900]


def test_a_word_that_stays_in_place_through_two_lines_is_two_words():
    tracks = follow("we run we fly", [("we", 30, 150, 0, 0), ("run", 30, 90, 200, 0), ("fly", 93, 150, 200, 0)])
    assert spans(tracks) == {0: (29, 91), 1: (29, 91), 2: (92, 151), 3: (92, 151)}


@pytest.mark.parametrize("again", [90, 600])
def test_a_line_sung_twice_takes_both_showings_however_far_apart(again):
    shown = [(text, first, first + 45, x, 0) for first in (30, again) for text, x in (("go", 0), ("home", 200))]
    second = again - 1, again + 46
    assert spans(follow("go home go home", shown)) == {0: (29, 76), 1: (29, 76), 2: second, 3: second}


def test_watermarks_and_lines_never_shown_disturb_nothing():
    shown = [("RECORDS", 0, 719, 900, 0), ("paper", 30, 60, 0, 0), ("lantem", 120, 150, 0, 0)]
    assert spans(follow("paper unseen words lantern", shown)) == {0: (29, 61), 3: (119, 151)}


def test_missed_frames_of_a_moving_word_are_filled_in():
    tracks = follow("river", [("river", 30, 60, 0, 2), ("river", 72, 90, 0, 2)]).set_index("frame")
    assert tracks["track_id"].nunique() == 1
    assert tracks.loc[66, "source"] == "interpolated"
    np.testing.assert_allclose(tracks.loc[30:90, "x1"], 2 * np.arange(30, 91))


def test_the_command_writes_the_documented_columns_and_finds_the_words(clip, tmp_path):
    assert "found 12 of 12 words" in call("typelens", "track", clip[0], "--out", tmp_path / "tracks.csv")
    tracks = pd.read_csv(tmp_path / "tracks.csv")
    assert list(tracks) == ["frame", "time", "word_index", "word", "track_id", *CORNERS, "source", "score"]
    assert tracks["track_id"].nunique() == 12
    assert f_measure(tracks, clip[1]) > 0.9
    np.testing.assert_allclose(tracks[CORNERS], track_video(clip[0], threads=1)[0][CORNERS], atol=1e-3)


def test_a_batch_goes_on_past_a_bad_video(clip, tmp_path):
    shutil.copy(clip[0], tmp_path / "unsung.mp4")
    printed = call("typelens", "track", tmp_path / "unsung.mp4", clip[0], "--out", tmp_path / "out", succeeds=False)
    assert "unsung.mp4: no lyrics file" in printed
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["clip.csv"]


def test_boxes_are_as_a_player_shows_them(clip, tmp_path):
    """Stored turned and squeezed, with a rotation flag, non-square pixels, 10 bits and a late start."""
    filters = "transpose=1,scale=180:640,setsar=2"
    ffmpeg("-i", clip[0], "-an", "-vf", filters, "-pix_fmt", "yuv420p10le", "-crf", "12", tmp_path / "turned.mp4")
    ffmpeg(
        "-display_rotation", 90, "-i", tmp_path / "turned.mp4", "-c", "copy", "-output_ts_offset", 5, tmp_path / "a.mov"
    )
    tracks, _ = track_video(tmp_path / "a.mov", clip[0].with_suffix(".txt"))
    assert f_measure(tracks, clip[1]) > 0.9
    np.testing.assert_allclose(tracks["time"], tracks["frame"] / 24, atol=1e-3)


def test_another_songs_lyrics_are_flagged(clip, tmp_path):
    (lyrics := tmp_path / "other.txt").write_text("the winter bus is late again\nand nobody minds the cold")
    assert track_video(clip[0], lyrics, Config(frames=Frames(reads_per_second=2)))[1]["status"] == "low_coverage"


def test_a_still_picture_is_read_only_when_small_text_changes(tmp_path):
    words = [SungWord("cat", 1, 2, 0), SungWord("cot", 2, 9, 1)]
    render_video(tmp_path / "a.mp4", words, Look(font("Lato-Regular"), em=0.04), 4, None)
    frames, notes = index_frames(tmp_path / "a.mp4", Frames())
    assert frames.loc[frames["read"], "time"].tolist() == [0, 1, 2]
    assert notes == {"width": 960, "height": 540, "duration": pytest.approx(4), "partial": False}


@pytest.mark.parametrize(("name", "options"), [("a.mp4", ["-movflags", "faststart"]), ("a.mkv", [])])
def test_a_download_cut_short_gives_what_decodes_marked_as_partial(clip, tmp_path, name, options):
    ffmpeg("-i", clip[0], "-c", "copy", *options, path := tmp_path / name)
    assert not index_frames(path, Frames())[1]["partial"]
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    frames, notes = index_frames(path, Frames())
    assert notes["partial"] and 24 < len(frames) < 144


def test_cover_art_is_not_a_video_and_a_playlist_is_not_followed(clip, tmp_path):
    ffmpeg("-i", clip[0], "-frames:v", 1, cover := tmp_path / "cover.png")
    streams = "-map", "0:a", "-map", "1", "-c", "copy", "-disposition:v", "attached_pic"
    ffmpeg("-i", clip[0], "-i", cover, *streams, tmp_path / "song.mp4")
    with pytest.raises(InputError, match="no video stream"):
        index_frames(tmp_path / "song.mp4", Frames())
    shutil.copy(clip[0], tmp_path / "other.mp4")
    (tmp_path / "list.mp4").write_text("ffconcat version 1.0\nfile other.mp4\n")
    with pytest.raises(InputError, match="not a readable"):
        index_frames(tmp_path / "list.mp4", Frames())
