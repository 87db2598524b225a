"""From detections to tracks: the stages that know the lyrics."""

from itertools import combinations_with_replacement, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scoring import BOX, follow, scan_of, spans

from typelens.boxes import as_points
from typelens.tracking.candidates import word_candidates
from typelens.tracking.ink import fit_words
from typelens.tracking.lexicon import Lexicon
from typelens.tracking.matching import warp
from typelens.tracking.spelling import key
from typelens.tracking.steadying import steadied


@given(arrays(np.int64, st.tuples(st.integers(1, 6), st.integers(1, 6)), elements=st.integers(0, 5)), st.integers(1, 8))
def test_the_warping_path_is_the_cheapest_allowed(distances, max_skip):
    def allowed(path):
        return all(0 <= b - a <= max_skip for a, b in pairwise(path))

    words, frames = distances.shape
    paths = filter(allowed, combinations_with_replacement(range(frames), words))
    path = warp(distances.__getitem__, words, max_skip)
    assert allowed(path)
    assert distances[range(words), path].sum() == min(distances[range(words), other].sum() for other in paths)


@given(st.integers(0, 999), st.floats(4, 300), st.floats(4, 300), st.lists(st.floats(0, 1), min_size=2, max_size=12))
def test_any_reading_of_any_picture_gives_each_word_a_real_box(seed, width, height, places):
    picture = np.random.default_rng(seed).integers(0, 1 + seed % 256, (9, 16, 3), np.uint8).repeat(9, 0).repeat(9, 1)
    spans = np.sort(places)[: len(places) // 2 * 2].reshape(-1, 2)
    boxes = np.array(fit_words(picture, np.array([[0, 0], [width, 0], [width, height], [0, height]]), spans))
    assert len(boxes) == len(spans)
    assert (boxes[:, 2] > boxes[:, 0]).all()


@given(
    st.lists(st.tuples(st.sampled_from(["go", "on", "gone", "goon", "g", ""]), *[st.integers(0, 200)] * 3), max_size=8),
    st.data(),
)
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
    np.testing.assert_allclose(tracks.loc[30:90, "x1"], 2 * np.arange(30, 91), atol=0.5)


@pytest.mark.parametrize(
    ("reading", "words"),
    [
        ("AREELECTRIC", ["ARE", "ELECTRIC"]),
        ("E LEC TRIC", ["E LEC TRIC"]),
        ("you are", ["you", "are"]),
        ("2 you", ["2", "you"]),
        ("electrik", ["electrik"]),
        ("夜の星", ["夜", "の", "星"]),
    ],
)
def test_a_reading_is_cut_into_the_lyrics_words_whatever_its_spaces(reading, words):
    parse = Lexicon(["you", "are", "electric", "夜", "の", "星"]).parse(reading)
    assert [reading[start:stop] for start, stop in parse.spans] == words


@given(st.lists(st.text("abß.", min_size=1, max_size=5), min_size=1, max_size=6), st.text("abßﬁ 夜.", max_size=20))
def test_a_parse_keeps_every_letter_once_and_in_order(lyrics, reading):
    parts = [reading[start:stop] for start, stop in Lexicon(lyrics).parse(reading).spans]
    assert all(map(key, parts))
    assert "".join(map(key, parts)) == key(reading)


def test_touching_words_in_one_box_each_get_their_part():
    boxes = follow("hold me", [("holdme", 30, 90, 0, 0)]).groupby("word")[["x1", "x2"]].first()
    np.testing.assert_allclose(boxes.loc[["hold", "me"]], [[0, 53.3], [53.3, 80]], atol=0.1)


def test_the_parts_of_one_word_are_joined_but_a_phrase_is_not():
    shown = [("mid", 30, 90, 0, 0), ("night", 30, 90, 90, 0), ("a", 120, 180, 0, 0), ("way", 120, 180, 90, 0)]
    boxes = follow("midnight a way away", shown).groupby("word")[["x1", "x2"]].first()
    assert boxes.T.to_dict("list") == {"midnight": [0, 170], "a": [0, 80], "way": [90, 170]}


def test_an_unread_word_is_found_between_its_neighbours_but_an_ad_lib_is_not_taken_for_it():
    def line(middle):
        return follow(
            "carry all things", [("carry", 30, 90, 0, 0), (middle, 30, 90, 95, 0), ("things", 30, 90, 190, 0)]
        )

    assert line("").groupby("word")["x1"].first()["all"] == 95
    assert set(line("ooh")["word"]) == {"carry", "things"}


def test_scenery_that_reads_as_a_short_word_of_a_line_never_shown_is_left_alone():
    shown = [("paper", 30, 60, 0, 0), ("I", 0, 719, 900, 0), ("lantern", 400, 450, 0, 0)]
    assert set(follow("paper so I wait lantern", shown)["word"]) == {"paper", "lantern"}


def test_two_detectors_boxes_merge_only_if_they_overlap_by_half_and_read_the_same():
    shown = [("hold", 0, 0, 0, 0), ("HOLD", 0, 0, 30, 0), ("hold", 0, 0, 300, 0), ("bold", 0, 0, 5, 0)]
    merged = word_candidates(["hold"], *scan_of(shown, detectors=[0, 1, 1, 1]))
    assert merged["x1"].tolist() == [0, 300, 5]


@given(st.integers(0, 999), st.floats(-300, 300))
def test_steadying_takes_out_jitter_and_keeps_motion_and_a_dead_stop(seed, speed):
    times = np.arange(60) / 30
    true = BOX + as_points(speed * np.minimum(times, 1) + 0j)[:, None]
    seen = true + np.random.default_rng(seed).normal(0, 0.8, true.shape)
    assert abs(steadied(times, seen) - true).mean() < 0.75 * abs(seen - true).mean()
    assert abs(steadied(times, true) - true).max() < 4


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_box_that_was_read_turned_in_a_few_frames_keeps_the_words_own_top(turns):
    boxes = np.stack([np.roll(BOX, turns * (frame in (0, 5)), axis=0) for frame in range(12)]).astype(float)
    np.testing.assert_allclose(steadied(np.arange(12) / 24, boxes), np.broadcast_to(BOX, boxes.shape), atol=1e-6)
