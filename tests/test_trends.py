import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency, fisher_exact

from typelens.config.schema import Significance
from typelens.styles.tables import FONT_CLASSES, MODALITIES, MUSIC_TAGS, VECTORS
from typelens.trends.biclustering import bicluster
from typelens.trends.cooccurrence import count_cooccurrence, label_windows
from typelens.trends.findings import find_links
from typelens.trends.groups import group_types
from typelens.trends.naming import name_vector
from typelens.trends.neighbours import Styles, left_out_trials, near_videos, usual_distance
from typelens.trends.significance import SLOTS, effect_of, shuffle_videos
from typelens.trends.style_types import find_types, fit_of_each_k

NAMES = list("abcd")
QUICK = Significance(permutations=499)


def typed(labels, k=4, windows_a_video=2, noise=0.0):
    """Windows whose three vectors are one-hot at these labels, with noise that a video's windows share."""
    video = np.arange(len(labels)) // windows_a_video
    windows, rng, types = pd.DataFrame({"window": range(len(labels)), "video": video}), np.random.default_rng(0), {}
    for modality, own in zip(MODALITIES, np.array(labels).T, strict=True):
        points = np.eye(4)[own] + noise * rng.random((len(labels), 4))[video]
        types[modality] = find_types(modality, VECTORS.of(enumerate(points.astype(np.float32))), NAMES, k, seed=0)
    return types, label_windows(types, windows)


def links_of(labels, **options):
    types, windows = typed(labels, **options)
    return find_links(windows, {m: group_types(m, own, NAMES) for m, own in types.items()}, QUICK, seed=0)


def test_types_are_named_after_their_centres_and_ordered_by_size():
    vectors = VECTORS.of(enumerate([[0.0, 0.0, 1.0], [0.5, 0.5, 0], [0.4, 0.6, 0], [0.35, 0.65, 0]]))
    types = find_types("font", vectors, ["sans_serif", "fancy", "script"], 2, seed=0)
    assert types["name"].tolist() == ["Fancy > Sans", "Script"]
    assert [list(own) for own in types["windows"]] == [[2, 3, 1], [0]]


def test_a_name_adds_up_one_kind_of_motion_and_says_each_thing_once():
    motions = ["short slide left", "short slide left", "long slide left", "short stay", "long stay", "unused"]
    assert name_vector("motion", np.array([0.3, 0.2, 0.1, 0.2, 0.2, 0]), motions) == "short slide left > stay"
    tags = pd.Series({"female": 0.8, "woman": 0.7, "female vocal": 0.6, "pop": 0.5}).reindex(MUSIC_TAGS, fill_value=0)
    assert name_vector("music", tags.to_numpy(), MUSIC_TAGS) == "female > pop"


def test_the_curves_point_to_the_true_number_of_types():
    points = np.eye(4)[np.arange(80) % 4] + np.random.default_rng(0).normal(0, 0.05, (80, 4))
    fits = fit_of_each_k(VECTORS.of(enumerate(points.astype(np.float32))), 4, seed=0).set_index("k")
    assert fits["silhouette"].idxmax() == fits["calinski_harabasz"].idxmax() == fits["davies_bouldin"].idxmin() == 4
    assert fits.loc[4, ["agreement", "stability"]].tolist() == [1, 1]
    assert fits.at[12, "agreement"] < 0.9


def test_planted_blocks_are_recovered():
    labels = [(a, b, 0) for a in range(4) for b in range(4) if a % 2 == b % 2] * 5 + [(0, 1, 0)]
    blocks = bicluster(count_cooccurrence(typed(labels)[1]), 2, seed=0)
    blocks = blocks.query("row_modality == 'motion' and column_modality == 'font'")
    assert ((blocks["row_block"] == blocks["column_block"]) == (blocks["windows"] == 5)).all()


@given(st.lists(st.tuples(*[st.integers(0, 3)] * 3), min_size=1, max_size=24), st.integers(1, 5))
def test_any_small_collection_gives_matrices_that_count_each_window_once(labels, blocks):
    cells = count_cooccurrence(typed(labels)[1])
    matrices = bicluster(cells, blocks, seed=0).groupby(["row_modality", "column_modality"])
    assert matrices["windows"].sum().tolist() == [len(labels)] * 3
    assert matrices["expected"].sum().tolist() == pytest.approx([len(labels)] * 3)
    assert (cells["videos"] <= cells["windows"]).all() and (2 * cells["videos"] >= cells["windows"]).all()
    assert ((links_of(labels)[0]["status"] == "few_videos") == (len(labels) <= 18)).all()


@given(st.tuples(*[st.integers(1, 8)] * 4))
def test_with_one_style_a_video_the_test_is_fishers_on_videos(cells):
    table, first = np.reshape(cells, (2, 2)), np.array([[1.0, 0.0]])
    timed = tuple(np.repeat(side, cells)[:, None].repeat(SLOTS, 1) for side in ([0, 0, 1, 1], [0, 1, 0, 1]))
    shuffled = shuffle_videos(timed, (first, first), 3999, np.random.default_rng(0))
    test = chi2_contingency(table, correction=False, lambda_="log-likelihood")
    above = table[0, 0] > test.expected_freq[0, 0] + 1e-9
    assert shuffled.strengths[0, 0] == pytest.approx(test.statistic * above, abs=1e-5)
    assert shuffled.p == pytest.approx(fisher_exact(table, "greater").pvalue if above else 1, abs=0.03)


def test_a_link_is_found_once_even_where_k_means_cuts_its_styles_up():
    labels = [(video // 3 % 2, video % 3, video % 3) for video in range(30) for _ in range(2)]
    links, findings = links_of(labels, k=10, noise=0.2)
    assert links["status"].tolist() == ["no_link_found", "linked", "no_link_found"]
    assert sorted(findings["sentence"].str.extract("“(.)”.*“(.)”").sum(axis=1)) == ["aA", "bB", "cC"]
    assert findings[["videos", "share", "otherwise"]].drop_duplicates().to_numpy().tolist() == [[10, 1, 0]]
    assert findings["low"].between(0.5, 0.9).all()
    assert "seen in 10 of 30 videos" in findings.at[0, "sentence"]
    assert len({window // 2 % 3 for window in findings.at[0, "windows"]}) == 1


def test_a_group_says_so_when_its_name_also_fits_types_outside_it():
    vectors = VECTORS.of(enumerate([[0.9, 0.1]] * 3 + [[0.8, 0.2]] * 2 + [[0.0, 1.0]]))
    groups = group_types("font", find_types("font", vectors, ["script", "serif"], 3, seed=0), ["script", "serif"])
    assert {group.name for group in groups} == {"“Script”", "“Serif”", *(f"“Script” (type {n} only)" for n in (1, 2))}


def test_a_link_within_each_video_is_found():
    rng = np.random.default_rng(0)
    labels = [(0, part, part) for _ in range(14) for part in rng.permutation([0, 0, 1, 1]).repeat(3)]
    links, findings = links_of(labels, windows_a_video=12)
    assert links["status"].tolist() == ["one_type", "linked", "one_type"]
    assert findings["videos"].tolist() == [14, 14]


def test_many_windows_of_few_videos_prove_nothing():
    links, findings = links_of([(style,) * 3 for style in range(4) for _ in range(200)], windows_a_video=100)
    assert (links["status"] == "few_videos").all()
    assert findings.empty


def test_unlinked_videos_with_like_windows_seldom_give_a_finding():
    collections = np.random.default_rng(0).integers(4, size=(40, 20, 3)).repeat(10, 1)
    assert sum(len(links_of(labels, windows_a_video=10)[1]) > 0 for labels in collections) <= 4


def test_the_interval_covers_the_true_difference():
    rng, covered = np.random.default_rng(0), []
    for _ in range(200):
        column = np.arange(30) < 12
        row = rng.random(30) < np.where(column, 0.8, 0.3)
        effect = effect_of(row[:, None].repeat(SLOTS, 1), column[:, None].repeat(SLOTS, 1), rng)
        covered.append(effect.low <= 0.5 <= effect.high)
    assert 0.9 <= np.mean(covered) < 0.99


def styles_of(modality, dimensions, strongest):
    index = pd.MultiIndex.from_product([list(map(str, range(len(strongest)))), [0.0]], names=["video", "start"])
    values = np.eye(len(dimensions))[strongest] * 0.8 + np.random.default_rng(0).random((len(index), 1)) / 50
    return Styles(modality, pd.DataFrame(values, index, dimensions))


def test_a_left_out_video_has_no_say_in_its_own_suggestion():
    music = styles_of("music", MUSIC_TAGS, [0] * 6 + [1] * 6 + [2])
    trials = left_out_trials(music, [styles_of("font", FONT_CLASSES, [5] + [0] * 5 + [3] * 7)]).set_index("video")
    assert trials.loc["0", ["own", "suggested"]].tolist() == ["Fancy", "Serif"]
    assert trials.at["12", "suggested"] == ""
    assert (trials["own"] == trials["suggested"]).sum() == 11


def test_a_song_unlike_every_video_has_no_neighbours():
    music = styles_of("music", MUSIC_TAGS, [0] * 6 + [1] * 6).by_video()
    like, unlike = (near_videos(music, 0.7 * np.eye(50)[tag], usual_distance(music)) for tag in (1, 9))
    assert set(like.index.astype(int)) <= set(range(6, 12)) and like.sum() == pytest.approx(1)
    assert unlike.empty
