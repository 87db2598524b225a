import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from inputs import call, ffmpeg, font
from PIL import Image, ImageOps
from scipy.io import wavfile

from typelens.config.schema import Motion, Windows
from typelens.errors import InputError
from typelens.fonts.raster import ink, open_font
from typelens.media.audio import read_audio
from typelens.styles.motions import find_motions
from typelens.styles.tables import FONT_CLASSES, MUSIC_TAGS, TAGGRAM, TRAJECTORIES, WINDOWS
from typelens.styles.taggram import tag_music
from typelens.styles.trajectories import trace_words, trajectory
from typelens.styles.vectors import motion_names, motion_vectors, music_vectors
from typelens.styles.windows import make_windows
from typelens.synth import music
from typelens.tracking.tables import CORNERS

BOX = np.array([[0.0, 0.0], [0.3, 0.0], [0.3, 0.1], [0.0, 0.1]])


def moving(track_id, start, seconds, velocity, fps=24, height=1):
    times = np.arange(round(seconds * fps)) / fps
    boxes = (BOX + np.outer(times, velocity)[:, None]) * height
    return pd.DataFrame(boxes.reshape(-1, 8), columns=CORNERS).assign(time=start + times, track_id=track_id)


def one_video(duration):
    return pd.DataFrame({"video": ["v"], "status": "ok", "duration": duration})


def song(path, style, seconds=7):
    wavfile.write(path, music.RATE, music.compose(style, seconds, np.random.default_rng(0)))
    return path


def test_a_trajectory_is_the_centre_and_the_corner_of_a_square():
    points = trajectory(np.array([0.0, 1.0]), np.stack([BOX + 5, BOX + np.array([5.4, 5])]))
    np.testing.assert_allclose(points[[0, -1]], [[0, 0, 0.05, -0.05], [0.4, 0, 0.45, -0.05]], atol=1e-6)


@given(st.sampled_from([24, 25, 30, 60, 120]), st.integers(360, 2160))
def test_a_trajectory_does_not_depend_on_frame_rate_or_resolution(fps, height):
    [(_, _, start, end, path)] = trace_words("v", moving(0, 3, 2, (0.1, 0.05), fps, height), height)
    [(*_, usual)] = trace_words("v", moving(0, 3, 2, (0.1, 0.05)), 1)
    assert (start, end) == pytest.approx((3, 5))
    np.testing.assert_allclose(path, usual, atol=0.005)


def test_motions_are_found_named_and_counted_by_window():
    rng = np.random.default_rng(0)
    kinds = [(0, 0)] * 6 + [(-0.2, 0)] * 3 + [(0, -0.2)] * 3
    tracks = [moving(i, i, 1.25, kind + rng.normal(0, 0.002, 2)) for i, kind in enumerate(kinds)]
    traced = TRAJECTORIES.of(trace_words("v", pd.concat([*tracks, moving(99, 0, 9, (0, 0))]), 1))
    settings = Motion(medoids=3)
    motions, words = find_motions(traced, settings, seed=0)
    assert dict(zip(motions["name"], motions["count"], strict=True)) == {"stay": 6, "slide left": 3, "rise": 3}
    names = motion_names(motions, settings)
    [vector] = motion_vectors(make_windows(one_video(20), traced, Windows()), words, len(names))["vector"]
    assert len(vector) == 21
    assert {n: share for n, share in zip(names, vector, strict=True) if share} == {
        "stay": 0.5,
        "slide left": 0.25,
        "rise": 0.25,
    }


def test_two_minutes_make_19_windows_and_thin_ones_are_marked():
    traced = TRAJECTORIES.of(("v", i, i, i + 1, []) for i in range(12))
    windows = make_windows(one_video(120), traced, Windows())
    assert windows["start"].tolist() == list(range(0, 95, 5))
    assert windows["status"].tolist() == ["ok"] * 2 + ["few_words"] * 17


def test_a_windows_music_is_weighted_by_time_and_skips_silence():
    taggram = TAGGRAM.of([(0, 3, *[1.0] * 50), (3, 6, *[0.0] * 50), (6, 9, *[np.nan] * 50)])
    vectors = music_vectors(WINDOWS.of([(0, "v", 2, 9, [], "ok"), (1, "v", 6, 9, [], "ok")]), {"v": taggram})
    assert vectors["window"].tolist() == [0]
    np.testing.assert_allclose(vectors["vector"][0], 0.25)


@pytest.mark.parametrize(("style", "tag"), [("techno", "techno"), ("ambient", "ambient")])
def test_musicnn_recognises_the_music(tmp_path, style, tag):
    call("typelens", "tag", song(tmp_path / "a.wav", style), "--out", tmp_path / "tags.csv")
    taggram = pd.read_csv(tmp_path / "tags.csv")
    assert list(taggram) == ["start", "end", *MUSIC_TAGS]
    assert taggram["start"].tolist() == [0, 2.992]
    assert tag in taggram[list(MUSIC_TAGS)].mean().nlargest(3)


def test_tags_are_the_same_at_another_rate_and_in_stereo(tmp_path):
    ffmpeg("-i", song(tmp_path / "a.wav", "rock"), "-af", "pan=stereo|c0=c0|c1=c0", "-ar", 48000, tmp_path / "b.flac")
    np.testing.assert_allclose(tag_music(tmp_path / "a.wav"), tag_music(tmp_path / "b.flac"), atol=0.01)


@pytest.mark.parametrize(("samples", "code"), [(np.zeros(80_000), "silent"), (np.ones(9_000), "short_audio")])
def test_no_music_is_missing_and_not_zero(tmp_path, samples, code):
    wavfile.write(tmp_path / "a.wav", 16_000, samples.astype(np.float32))
    with pytest.raises(InputError) as raised:
        tag_music(tmp_path / "a.wav")
    assert raised.value.code == code


def test_audio_that_starts_late_stays_on_the_videos_clock(clip, tmp_path):
    late = "-itsoffset", 2, "-i", song(tmp_path / "a.wav", "techno", 3)
    ffmpeg("-i", clip[0], *late, "-map", "0:v", "-map", "1:a", "-c", "copy", tmp_path / "a.mkv")
    assert (np.abs(read_audio(tmp_path / "a.mkv", 1000)) > 0.05).argmax() == pytest.approx(2000, abs=20)


def test_the_shipped_estimator_tells_font_styles_apart_in_any_colours(tmp_path):
    fonts = {"serif": "CrimsonText-Regular", "sans_serif": "Lato-Regular", "script": "GreatVibes-Regular"}
    paths, expected = [], []
    for style, stem in fonts.items():
        word = ImageOps.expand(ink(open_font(font(stem), 80), "Harbour"), 120)
        clear = Image.new("RGBA", word.size)
        clear.putalpha(word)
        deep = Image.fromarray(np.asarray(word).astype(np.uint16) * 257)
        for picture in (word, ImageOps.invert(word), ImageOps.colorize(word, "green", "red"), clear, deep):
            paths.append(tmp_path / f"{len(paths)}.png")
            picture.save(paths[-1])
            expected.append(style)
    Image.new("L", (50, 50)).save(blank := tmp_path / "blank.png")
    assert "blank.png is blank" in call("typelens", "style", *paths, blank, "--out", tmp_path / "styles.csv")
    table = pd.read_csv(tmp_path / "styles.csv", index_col="image")
    assert list(table) == list(FONT_CLASSES)
    assert table.iloc[:-1].idxmax(axis=1).tolist() == expected
    assert table.iloc[-1].isna().all()
