"""What is made of tracks: timings, the overlay, corrections and scores."""

import json
import shutil

import av
import numpy as np
import pandas as pd
import pysubs2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from inputs import call, ffmpeg
from scoring import BOX, EVERY_THIRD, sight

from typelens.boxes import CORNERS, boxes_of
from typelens.errors import InputError
from typelens.folders import truth_files
from typelens.media.audio import read_audio
from typelens.tracking.corrections import correct, read_corrections
from typelens.tracking.evaluation import count_boxes
from typelens.tracking.interpolation import interpolate_tracks
from typelens.tracking.lyrics import read_lyrics
from typelens.tracking.timings import TIMINGS, TOLERANCE, key_rows
from typelens.tracking.truth import read_truth

LINES = [("hold", 24, 71, 0, 0), ("on", 48, 71, 95, 0), ("hold", 120, 167, 0, 1), ("me", 120, 167, 95, 1)]


def timings(suffix, lyrics, shown):
    matches, sightings = sight(lyrics, shown)
    return TIMINGS[suffix](interpolate_tracks(sightings, EVERY_THIRD), matches, EVERY_THIRD)


def test_srt_has_a_cue_for_each_word_as_long_as_it_shows():
    cues = pysubs2.SSAFile.from_string(timings(".srt", "hold on\nhold me", LINES))
    assert [(cue.text, cue.start, cue.end) for cue in cues][:3] == [
        ("hold", 958, 2958),
        ("on", 1958, 2958),
        ("hold", 4958, 6958),
    ]


def test_lrc_keeps_the_lines_and_their_unseen_words_and_reads_back(tmp_path):
    text = timings(".lrc", "hold on tight\nnever shown\nhold me", LINES)
    assert text.splitlines()[0] == "[00:00.96]<00:00.96>hold <00:01.96>on tight <00:02.96>"
    (path := tmp_path / "a.lrc").write_text(text)
    assert read_lyrics(path).words == ["hold", "on", "tight", "hold", "me"]


@pytest.mark.parametrize("suffix", [".srt", ".lrc"])
def test_lyrics_cannot_become_subtitle_markup(suffix):
    text = timings(suffix, r"<i>lanterns{\b}", [("ilanternsb", 24, 71, 0, 0)])
    assert "＜i＞lanterns｛＼b｝" in text


def test_even_motion_needs_only_its_ends_as_keyframes():
    still, _, moving, _ = json.loads(timings(".json", "hold on\nhold me", LINES))["tracks"]
    assert [(k["x"], k["y"], k["width"], k["height"], k["angle"]) for k in still["keyframes"]] == [
        (40, 20, 80, 40, 0)
    ] * 2
    assert [k["x"] for k in moving["keyframes"]] == [160, 205]


@given(st.lists(st.floats(-50, 50), min_size=1, max_size=30))
def test_keyframes_give_back_every_frame_within_the_tolerance(steps):
    times, places = np.arange(len(steps)) / 24, np.cumsum(steps)
    rows = key_rows(times, BOX + places[:, None, None] * [1, 0])
    assert abs(np.interp(times, times[rows], places[rows]) - places).max() <= TOLERANCE * 40 + 1e-6


def test_timings_never_replace_the_lyrics_that_they_came_from(clip, tmp_path):
    shutil.copy(clip[0], tmp_path / "a.mp4")
    (lyrics := tmp_path / "a.lrc").write_text("[00:01.00]hold on")
    assert "one of the inputs" in call("typelens", "track", tmp_path / "a.mp4", "--out", lyrics, succeeds=False)
    assert lyrics.read_text() == "[00:01.00]hold on"


def test_the_overlay_draws_the_boxes_and_keeps_sound_and_times(clip, tmp_path):
    ffmpeg("-i", clip[0], "-c", "copy", "-output_ts_offset", 3, source := tmp_path / "late.mkv")
    call("typelens", "track", source, "--lyrics", clip[0].with_suffix(".txt"), "--out", tmp_path / "a.srt", "--overlay")
    plain, drawn = (
        [f.to_ndarray(format="gray") for f in av.open(path).decode(video=0)]
        for path in (source, tmp_path / "a.overlay.mp4")
    )
    assert len(drawn) == len(plain)
    word = clip[1].query("word == 'lantern'").iloc[10]
    changed = abs(drawn[word["frame"]].astype(int) - plain[word["frame"]]) > 40
    assert changed[round(word["y3"]) - 2 : round(word["y3"]) + 3, round(word["x1"]) : round(word["x2"])].any(0).all()
    assert not changed[:40].any()
    ours, theirs = (read_audio(path, 8000)[:40_000] for path in (tmp_path / "a.overlay.mp4", source))
    assert abs(np.correlate(ours, theirs[2000:-2000]).argmax() - 2000) < 300


def corrected(tmp_path, sheet, lyrics="hold on\nhold me now", shown=LINES):
    (path := tmp_path / "a.corrections.csv").write_text(sheet, encoding="utf-8-sig")
    matches, sightings = sight(lyrics, shown)
    return correct(sightings, matches, read_corrections(path)).groupby("word_index")["frame"].min().to_dict()


@pytest.mark.parametrize(
    ("sheet", "first_frames"),
    [
        ("time,word,action\n5.5,HOLD,drop\n2,on,\n", {0: 24, 1: 48, 3: 120}),
        ("My fixes\n\nTime;Word;Action;New_word\n5,5;me;Change;now\n", {0: 24, 1: 48, 2: 120, 4: 120}),
        ("time,word,action,new_word_index\n6,me,change,2\n6,hold,change,3\n", {0: 24, 1: 48, 2: 120, 3: 120}),
        ("time,word,action,new_word_index\n2.5,on,change,0\n", {0: 48, 2: 120, 3: 120}),
        ("time,word,action\n25,hold,drop\n", {0: 24, 1: 48, 2: 120, 3: 120}),
    ],
)
def test_a_correction_drops_or_renames_the_track_that_it_names(tmp_path, sheet, first_frames):
    assert corrected(tmp_path, sheet) == first_frames


def test_like_words_on_screen_together_are_told_apart_by_a_corner(tmp_path):
    twins = {"lyrics": "hold hold", "shown": [("hold", 24, 71, 0, 0), ("hold", 24, 71, 95, 0)]}
    with pytest.raises(InputError, match="2 tracks show that word then"):
        corrected(tmp_path, "time,word,action\n2,hold,drop\n", **twins)
    assert corrected(tmp_path, "time,word,action,x1,y1\n2,hold,drop,90,5\n", **twins) == {0: 24}


@pytest.mark.parametrize(
    ("row", "cause"),
    [("soon,on,drop,", "must be a number"), ("2,on,erase,", "drop or change"), ("2,on,change,off", "no such new word")],
)
def test_a_bad_correction_names_its_cause(tmp_path, row, cause):
    with pytest.raises(InputError, match=cause):
        corrected(tmp_path, f"time,word,action,new_word\n{row}\n")


def found(*rows):
    boxes = [(frame, index, word, *(BOX + np.array([x, 0])).ravel()) for frame, index, word, x in rows]
    return pd.DataFrame(boxes, columns=["frame", "word_index", "word", *CORNERS])


def test_a_box_is_right_only_with_the_true_word_and_half_its_area(tmp_path):
    true = found((0, 0, "a", 0), (0, 1, "b", 100), (0, 2, "c", 200), (0, 3, "d", 300)).assign(ignore=[0, 0, 0, 1])
    true.to_csv(tmp_path / "v.truth.csv", sep=";", index=False)
    truth = read_truth(truth_files(tmp_path / "v.mp4", None), (640, 360), 1)
    given = found((0, 0, "a", 20), (0, 1, "b", 130), (0, 4, "c", 200), (0, 3, "d", 500), (1, 0, "a", 0))
    assert count_boxes(given, *truth) == (1, 3, 2)


def test_rolabelimg_boxes_are_scaled_turned_and_scored_on_their_frames_alone(tmp_path):
    (tmp_path / "v").mkdir()
    (tmp_path / "v/frame_00011.xml").write_text(
        "<annotation><size><width>320</width><height>180</height></size>"
        "<object><name>Hold,</name><bndbox><xmin>0</xmin><ymin>0</ymin><xmax>40</xmax><ymax>20</ymax></bndbox></object>"
        "<object><name>on</name><robndbox><cx>100</cx><cy>50</cy><w>40</w><h>10</h><angle>1.5708</angle></robndbox>"
        "</object></annotation>"
    )
    truth, frames = read_truth(truth_files(tmp_path / "v.mp4", None), (640, 360), 1)
    np.testing.assert_allclose(boxes_of(truth), [BOX, [[210, 60], [210, 140], [190, 140], [190, 60]]], atol=0.01)
    assert count_boxes(found((10, 7, "hold", 0), (10, 8, "me", 0), (11, 7, "hold", 0)), truth, frames) == (1, 1, 1)
    (tmp_path / "v/frame_00012.xml").write_text("<annotation><object><name>on</name></object></annotation>")
    with pytest.raises(InputError, match=r"frame_00012\.xml .*no bndbox/xmin"):
        read_truth(truth_files(tmp_path / "v.mp4", None), (640, 360), 1)
