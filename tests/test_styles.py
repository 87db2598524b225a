import numpy as np
import pandas as pd
import pytest
from dtaidistance import dtw_ndim
from hypothesis import given
from hypothesis import strategies as st
from inputs import call, ffmpeg, font
from kmedoids import fastpam1
from PIL import Image, ImageOps
from scipy.io import wavfile
from scipy.signal import correlate

from typelens.config.schema import Motion, Windows
from typelens.errors import InputError
from typelens.fonts.raster import ink, open_font
from typelens.media.audio import read_audio
from typelens.styles.medoids import SAMPLE, k_medoids
from typelens.styles.motions import describe, find_motions
from typelens.styles.musicnn import Convolution, Norm, Rhythm, Timbre
from typelens.styles.tables import FONT_CLASSES, MUSIC_TAGS, TAGGRAM, TRAJECTORIES, WINDOWS
from typelens.styles.taggram import tag_music
from typelens.styles.trajectories import resized, trace_words, trajectory
from typelens.styles.vectors import motion_names, motion_vectors, music_vectors
from typelens.styles.windows import make_windows
from typelens.synth import music
from typelens.synth.typography import Sprite, SungWord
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
    assert dict(zip(motions["name"], motions["count"], strict=True)) == {
        "short stay": 6,
        "short slide left": 3,
        "short rise": 3,
    }
    names = motion_names(motions, settings)
    [vector] = motion_vectors(make_windows(one_video(20), traced, Windows()), words, len(names))["vector"]
    assert len(vector) == 21
    assert {n: share for n, share in zip(names, vector, strict=True) if share} == {
        "short stay": 0.5,
        "short slide left": 0.25,
        "short rise": 0.25,
    }


def test_a_words_size_is_no_motion():
    rng, times = np.random.default_rng(0), np.arange(48) / 24
    scales = [rng.uniform(0.3, 2) * (1 - 0.5 * np.exp(-3 * times) * (number % 2)) for number in range(40)]
    paths = [resized(trajectory(times, scale[:, None, None] * (BOX - BOX.mean(0))), 0.2).ravel() for scale in scales]
    traced = TRAJECTORIES.of(("v", number, 0, 2, path) for number, path in enumerate(paths))
    motions, words = find_motions(traced, Motion(medoids=2), seed=0)
    assert words.merge(motions, "left")["name"].tolist() == ["stay", "grow"] * 20


@pytest.mark.parametrize(
    ("motion", "name"),
    {"still": "stay", "slide": "slide left", "rise": "rise", "pop": "grow", "wave": "sway", "rock": "turn"}.items(),
)
def test_each_synthetic_motion_gets_its_name(motion, name):
    sprite, times = Sprite(0, SungWord("a", 0, 1, 0), np.ones((40, 90)), np.array([100, 0]), 0, 2), np.arange(48) / 24
    assert describe(trajectory(times, np.array([sprite.box(time, motion, (640, 360)) for time in times]) / 360)) == name


@given(st.lists(st.integers(0, 5), min_size=1, max_size=30), st.integers(1, 8))
def test_thin_groups_get_unlike_medoids_and_each_word_its_nearest(ends, k):
    paths = [np.linspace(0, [end, 0, end, 1], 3) for end in ends]
    medoids, nearest = k_medoids(paths, k, seed=0)
    assert len({ends[medoid] for medoid in medoids}) == len(medoids) == min(k, len(set(ends)))
    distances = dtw_ndim.distance_matrix_fast(paths)[:, medoids]
    np.testing.assert_allclose(distances[range(len(paths)), nearest], distances.min(1))


def test_medoids_of_more_paths_than_the_sample_cost_about_what_pams_do():
    rng = np.random.default_rng(0)
    paths = [np.cumsum(rng.normal(0, rng.lognormal(0, 1), (rng.integers(4, 7), 4)), 0) for _ in range(3 * SAMPLE)]
    medoids, _ = k_medoids(paths, 10, seed=0)
    distances = dtw_ndim.distance_matrix_fast(paths)
    assert distances[medoids].min(0).sum() <= 1.02 * fastpam1(distances, 10, init="build").loss


def test_a_few_moving_words_among_thousands_that_stay_get_their_own_motion():
    paths = [np.zeros((3, 4))] * 20_000 + [np.linspace(0, [end, 0, end, 0], 3) for end in (1, -1)]
    assert sorted(np.bincount(k_medoids(paths, 10, seed=0)[1])) == [1, 1, 20_000]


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


def test_a_tag_in_another_encoding_or_a_change_of_format_does_not_stop_the_sound(tmp_path):
    source = song(tmp_path / "a.wav", "rock", 4)
    ffmpeg("-i", source, "-metadata", "title=cafX", tmp_path / "a.mkv")
    (tmp_path / "a.mkv").write_bytes((tmp_path / "a.mkv").read_bytes().replace(b"cafX", b"caf\xe9"))
    assert len(read_audio(tmp_path / "a.mkv", 1000)) == pytest.approx(4000, abs=100)
    for channels, rate in ((2, 44100), (6, 48000)):
        ffmpeg("-i", source, "-ac", channels, "-ar", rate, tmp_path / f"{channels}.aac")
    (tmp_path / "both.aac").write_bytes((tmp_path / "2.aac").read_bytes() + (tmp_path / "6.aac").read_bytes())
    assert len(read_audio(tmp_path / "both.aac", 1000)) == pytest.approx(8000, abs=200)


@given(st.sampled_from([(Timbre, 7, 38), (Timbre, 7, 67), (Rhythm, 32, 1), (Convolution, 7, 96)]), st.integers(0, 9))
def test_the_quick_convolutions_give_what_the_plain_layers_do(layer, seed):
    kind, lags, bands = layer
    picture, kernel, (bias, mean, scale, shift) = (
        np.random.default_rng(seed).standard_normal(shape, np.float32)
        for shape in ((40, 96), (lags, bands, 1, 6), (4, 6))
    )
    norm, padded = (
        Norm(mean, np.ones(6, np.float32), scale, shift),
        np.pad(picture, (((lags - 1) // 2, lags // 2), (0, 0))),
    )
    plain = np.stack([correlate(padded, kernel[:, :, 0, number], "valid") for number in range(6)], -1)
    np.testing.assert_allclose(kind(norm, kernel, bias)(picture), norm((plain + bias).clip(0)).max(1), atol=1e-3)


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
