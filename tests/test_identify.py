"""The papers' identifiers and their tests, on a few real fonts."""

import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from inputs import alphabets, font

from typelens.config.load import load_config
from typelens.config.schema import Categoriser, Garfinkiel, Identifier, TwoStream
from typelens.errors import InputError
from typelens.fonts.pairs import make_pairs, pairs_among
from typelens.identify.backbones import build_vit
from typelens.identify.categories import category_accuracy, train_categoriser, trained_categories
from typelens.identify.evaluate import best_threshold, evaluate_identifier, family_interval
from typelens.identify.grad_cam import grad_cam
from typelens.identify.hiding import hide, hiding_test, patch_ink
from typelens.identify.models import PairClassifier
from typelens.identify.rollout import rollout, style_awareness
from typelens.identify.store import IDENTIFIER, build_identifier, build_resnet_identifier, load_identifier, save_model
from typelens.identify.train import train_identifier
from typelens.identify.two_stream import Stream, build_two_stream
from typelens.latent.characters import CHARACTERS, characters, draw_fonts
from typelens.latent.experiment import neighbour_errors
from typelens.latent.networks import ARCHITECTURES, train_network
from typelens.training import Run

TWO_FONTS = ["Lato-Regular", "AlfaSlabOne-Regular"] * 3  # two to learn, and the same again in each set
SPLIT = pd.DataFrame(
    {
        "split": np.repeat(["train", "validation", "test"], 2),
        "family": list("abcdee"),
        "category": ["sans-serif", "display"] * 3,
    }
)
PAIRS = make_pairs(SPLIT, 0)


@pytest.mark.parametrize(
    ("method", "all_pairs"), [("contrastive", True), ("pair_classifier", True), ("pair_classifier", False)]
)
def test_an_identifier_learns_survives_saving_and_attends_only_to_ink(tmp_path, method, all_pairs):
    glyphs = alphabets(32, *TWO_FONTS)
    settings = Identifier(
        method=method, all_pairs=all_pairs, backbone="compact_vit", steps=80, batch=16, learning_rate=1e-3
    )
    model, _ = train_identifier(
        lambda: build_identifier(**settings.model_dump(), size=32), glyphs, PAIRS, settings, Run(0)
    )
    save_model(IDENTIFIER, tmp_path / "model", model, settings, size=32)
    loaded, _ = load_identifier(tmp_path / "model")
    scores, summary = evaluate_identifier(loaded, glyphs, SPLIT, PAIRS, 0)
    assert summary["accuracy"] > 0.85
    assert summary["hard"]["pairs"] == 650
    assert set(scores["face_a"]) == {4, 5}
    maps = style_awareness(loaded, glyphs)
    assert maps.shape == (6, 26, 4, 4)
    assert (maps.max((2, 3)) == 255).all()
    assert not maps[patch_ink(glyphs, 4) == 0].any()
    np.testing.assert_array_equal(maps, style_awareness(model, glyphs))


def test_the_two_stream_cnn_learns_from_binary_capitals():
    glyphs = (alphabets(48, *TWO_FONTS) > 127) * np.uint8(255)
    settings = TwoStream(size=48, steps=80, batch=16, optimiser="muon")
    model, _ = train_identifier(lambda: build_two_stream(settings), glyphs, PAIRS, settings, Run(0))
    assert evaluate_identifier(model, glyphs, SPLIT, PAIRS, 0)[1]["accuracy"] > 0.85


def test_scoring_glyphs_encoded_apart_equals_the_layers_on_the_joined_vectors():
    model, (a, b) = PairClassifier(Stream(32, 4, 0), hidden=(16, 8)), alphabets(32, *TWO_FONTS[:2])
    joined = model.head(torch.cat([model.features(a), model.features(b)], 1))[:, 0]
    torch.testing.assert_close(model.score(model(a), model(b)), joined)


def test_the_thesis_preset_trains_its_two_stream_cnn():
    settings = load_config({"preset": "thesis", "two_stream": {"steps": 2, "batch": 4}}).two_stream
    _, curve = train_identifier(lambda: build_two_stream(settings), alphabets(100, *TWO_FONTS), PAIRS, settings, Run(0))
    assert curve["loss"].between(0.3, 2).tolist() == [True, True]


def test_the_short_vit_has_eight_patches_a_side_at_any_size():
    for size in (32, 64):
        model = build_identifier("contrastive", "short_vit", size, ink_only=True).eval()
        assert style_awareness(model, alphabets(size, "Abel-Regular")).shape == (1, 26, 8, 8)


def test_the_categoriser_learns_its_labels_and_says_when_it_has_none():
    glyphs, vit = alphabets(32, *TWO_FONTS), {"backbone": "compact_vit", "size": 32, "ink_only": True}
    vit["categories"] = trained_categories(SPLIT)
    model, _ = train_categoriser(glyphs, SPLIT, vit, Categoriser(steps=60, batch=16, learning_rate=1e-3), Run(0))
    assert category_accuracy(model, glyphs, SPLIT) > 0.9
    with pytest.raises(InputError, match="two categories"):
        trained_categories(SPLIT.assign(category=""))


def test_grad_cam_of_a_linear_head_is_the_class_activation_map():
    model, glyphs = build_resnet_identifier(64).eval(), alphabets(64, "Arvo-Bold")
    model.head = torch.nn.Sequential(torch.nn.Linear(1024, 1))
    with torch.no_grad():
        model.head[0].weight.abs_()
        last = model.backbone.forward_features(torch.tensor(glyphs[0])[:, None] / 127.5 - 1)
        expected = torch.einsum("gcyx,c->gyx", last, model.head[0].weight[0, :512]).numpy()
    np.testing.assert_allclose(
        grad_cam(model, glyphs, 0)[0], 255 * expected / expected.max((1, 2), keepdims=True), atol=1
    )


@given(st.integers(0, 999), st.integers(0, 16))
def test_hiding_blanks_exactly_the_highest_patches(seed, count):
    order = np.random.default_rng(seed).permutation(16).reshape(1, 4, 4)
    left = patch_ink(hide(np.ones((1, 8, 8), np.uint8), order, np.array([count])), 4)
    np.testing.assert_array_equal(left, 4 * (order < 16 - count))


class CornerReader:
    """Knows a font by its top left pixel alone."""

    def encode(self, glyphs):
        return glyphs[..., 0, 0].reshape(-1, 1).astype(float)

    def compare(self, a, b):
        return -np.abs(a - b)[:, 0]


def test_the_hiding_test_tells_a_true_map_from_a_false_one():
    glyphs = np.broadcast_to(np.arange(10, 70, 10, np.uint8)[:, None, None, None], (6, 26, 16, 16))
    pairs, true = pairs_among(np.arange(6), np.random.default_rng(0)), np.zeros((6, 26, 4, 4), np.uint8)
    true[..., 0, 0] = 255
    found, missed = (
        hiding_test(CornerReader(), glyphs, maps, SPLIT, pairs, -1).query("hidden == 'most attended'")
        for maps in (true, 255 - true)
    )
    assert (found["low"] > 0.1).all()
    assert (missed["high"] < 0).all()


def test_an_interval_is_as_wide_as_the_families_differ_however_many_pairs_there_are():
    faces = pd.DataFrame({"family": range(16)})
    pairs = pd.DataFrame({"face_a": np.repeat(range(16), 1000)})
    assert family_interval(pairs["face_a"] % 2, pairs, faces) == pytest.approx([0.25, 0.75], abs=0.07)
    assert family_interval(pairs.index % 2, pairs, faces) == [0.5, 0.5]


def test_garfinkiels_characters_keep_their_relative_sizes():
    heights = dict(zip(CHARACTERS, characters(font("Lato-Regular")).any(2).sum(1), strict=True))
    assert heights["x"] < 0.8 * heights["X"] <= 32


@pytest.mark.parametrize("name", ARCHITECTURES)
def test_each_of_garfinkiels_networks_learns_a_latent_font_space(name):
    stems = ["Lato-Regular", "AlfaSlabOne-Regular", "GreatVibes-Regular", "Anton-Regular"]
    faces = pd.DataFrame({"file": map(font, stems), "family": stems, "category": "", "font_index": 0, "axes": ""})
    settings = Garfinkiel(fonts=3, unseen=1, steps=200, learning_rate=3e-3)
    draw = draw_fonts(font(stems[0]).parent, faces, settings, np.random.default_rng(0))
    model, curve = train_network(ARCHITECTURES[name], draw, settings, Run(0))
    assert draw.held_out.sum(1).tolist() == [12] * 3
    assert curve["held_out"].iloc[-1] < 0.3 < curve["held_out"].iloc[0]
    errors = list(neighbour_errors(model.read(draw.pictures[:3])[0], draw.held_out, with_nca=True))
    assert len(errors) == 6
    assert max(error for *_, error in errors) < 0.3


def test_a_backbone_without_attention_is_refused():
    with pytest.raises(InputError, match="resnet18"):
        build_vit("resnet18", 64, pretrained=False)


@given(st.integers(0, 999), st.integers(1, 4))
def test_rollout_is_the_class_row_of_the_product_of_the_layers(seed, depth):
    layers = torch.rand(depth, 2, 5, 5, generator=torch.Generator().manual_seed(seed)).softmax(-1)
    product = torch.eye(5)
    for layer in layers:
        product = (layer + torch.eye(5)) / 2 @ product
    torch.testing.assert_close(rollout(list(layers)), product[:, 0])


@given(st.lists(st.tuples(st.integers(0, 6), st.booleans()), min_size=1))
def test_no_threshold_beats_the_chosen_one(pairs):
    scores, same = map(np.array, zip(*pairs, strict=True))
    best = max(((scores > threshold) == same).sum() for threshold in range(-1, 7))
    assert ((scores > best_threshold(scores, same)) == same).sum() == best
