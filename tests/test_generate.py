"""The comparison of generators: models, losses and scores, on a few real fonts."""

import cv2
import numpy as np
import pandas as pd
import pytest
import scipy.fft
import torch
from hypothesis import given
from hypothesis.extra.numpy import arrays
from inputs import alphabets
from scipy.spatial.distance import cdist, directed_hausdorff

from typelens.config.load import load_config
from typelens.config.schema import Generator
from typelens.fonts.glyphs import stack_faces
from typelens.generate import losses
from typelens.generate.contrasts import contrast_generators
from typelens.generate.evaluate import score_glyphs
from typelens.generate.metrics import compare, hausdorff, phd
from typelens.generate.models import GENERATOR, Recipe, load_generator
from typelens.generate.nearest import NearestFace
from typelens.generate.perceptual import Perceptual
from typelens.generate.references import complete_faces
from typelens.generate.tables import METRICS
from typelens.generate.train import train_generator
from typelens.training import Run, weights_of


@pytest.mark.parametrize(
    ("model", "loss"), [("fannet", "style_weighted"), ("emd", "original"), ("srivatsan", "original")]
)
def test_a_generator_learns_to_follow_its_references(model, loss, tmp_path):
    glyphs, recipe = alphabets(64, "Lato-Regular", "Poppins-Black"), Recipe(model=model, loss=loss)
    settings = Generator(steps=150, batch=4, learning_rate=1e-3 if model == "fannet" else 4e-3)
    net, curve = train_generator(glyphs, np.full((2, 26, 8, 8), 200, np.uint8), recipe, settings, Run(0))
    GENERATOR.write(tmp_path / "model", weights_of(net), **recipe.model_dump())
    generated = complete_faces(load_generator(tmp_path / "model")[0].alphabet, ["light", "black"], glyphs, 5, seed=0)
    light, black = stack_faces(generated, ["light", "black"])
    assert curve["loss"].tail(10).mean() < 0.8 * curve["loss"].head(5).mean()
    assert black.mean() > 1.3 * light.mean() > 0
    assert light.shape == (26, 64, 64)
    assert generated["references"].str.len().tolist() == [5, 5]


def test_the_grid_has_the_eight_rows_of_the_thesis_and_two_controls_a_model():
    assert len(load_config({"generator": {"losses": ["original", "l1", "style_weighted"]}}).generator.grid) == 8
    assert len(load_config({"preset": "thesis"}).generator.grid) == 8 + 2 * 3
    assert load_config({"generator": {"model": "fannet", "losses": ["original"]}}).generator.grid == ["fannet-l1"]


def test_the_weighted_loss_is_equation_3_1():
    loss = losses.l1(torch.tensor([1.0, -0.5]), torch.zeros(2), torch.tensor([0.0, 1.0]) + 0.1)
    assert loss.item() == pytest.approx((0.1 * 1 + 1.1 * 0.5) / 2)


def test_the_loss_of_emd_weighs_a_glyph_by_its_ink():
    real = torch.tensor([[[[1.0, 0, 0, 0]], [[0.6, 0.6, 0, 0]]]])
    shares = np.exp([1, 0.6]) / np.exp([1, 0.6]).sum()
    assert losses.ink_weighted(real + 0.25, real).item() == pytest.approx(shares @ [1 / 1, 1 / 2])


def test_the_loss_of_srivatsan_is_cauchy_on_scipys_dct():
    error = np.random.default_rng(0).random((2, 3, 8, 8), np.float32)
    expected = np.log1p((scipy.fft.dctn(error, axes=(2, 3), norm="ortho") / losses.CAUCHY_SCALE) ** 2).mean()
    assert losses.cauchy_dct(torch.tensor(error), torch.zeros(error.shape)).item() == pytest.approx(expected, rel=1e-4)


def test_the_controls_keep_the_attentions_values_or_follow_the_edges():
    rng, real = np.random.default_rng(0), torch.zeros(1, 2, 8, 8)
    real[..., 4:] = 1
    attention = np.arange(128, dtype=np.uint8).reshape(1, 2, 8, 8)
    shuffled = (255 * losses.shuffled_map(real, attention, rng).cpu().numpy()).round()
    assert (shuffled != attention).mean() > 0.9
    np.testing.assert_equal(np.sort(shuffled.reshape(2, 64)), attention.reshape(2, 64))
    assert losses.edge_map(real, attention, rng)[0, 0, 0].tolist() == [0, 0, 0, 1, 1, 0, 0, 0]


def test_the_nearest_face_is_found_by_the_references_alone():
    known = alphabets(64, "Lobster-Regular", "Poppins-Regular", "Poppins-Black")
    shown = np.array([0, 7, 14])
    np.testing.assert_equal(NearestFace(known).alphabet(alphabets(64, "Poppins-ExtraBold")[0, shown], shown), known[2])


def test_references_are_not_scored_and_lpips_takes_the_same_letters_for_all():
    real = alphabets(64, "Lato-Regular", "Arvo-Regular")
    copies = (complete_faces(NearestFace(own).alphabet, ["a", "b"], real, 5, 0) for own in (real, real[:1]))
    exact, other = (score_glyphs(generated, real, real, lpips_letters=2) for generated in copies)
    assert len(exact) == 42 and exact["iou"].min() == 1
    assert exact["lpips"].dropna().tolist() == [0] * 4
    assert exact["lpips"].isna().equals(other["lpips"].isna())
    assert other.query("face == 'b'")["lpips"].min() > 0.02


def test_lpips_runs_on_imagenets_weights():
    """Against its definition, on timm's own VGG-16: unit features at five depths, under the authors' linear weights."""
    import timm

    a, b = alphabets(64, "Lato-Regular", "Arvo-Regular")[:, :1]
    vgg, perceptual = timm.create_model("vgg16.tv_in1k", pretrained=True).eval(), Perceptual()
    mean, spread = (torch.tensor(vgg.pretrained_cfg[name])[:, None, None] for name in ("mean", "std"))
    pictures, expected = (1 - torch.tensor(np.stack([a, b])) / 255 - mean) / spread, 0.0
    with torch.inference_mode():
        for depth, linear in zip((4, 9, 16, 23, 30), perceptual._model.lins, strict=True):
            one, other = torch.nn.functional.normalize(vgg.features[:depth](pictures))
            expected += (linear.model[1].weight.cpu()[0] * (one - other) ** 2).sum(0).mean().item()
    assert perceptual.distances(a, b)[0] == pytest.approx(expected, rel=0.01)


def test_contrasts_are_paired_and_their_intervals_resample_families():
    glyphs = pd.DataFrame([(f"face{n}", letter) for n in range(20) for letter in "ABCDE"], columns=["face", "letter"])
    plain = glyphs.assign(**dict.fromkeys(METRICS, np.random.default_rng(0).random(100) * 50))
    steady = plain.assign(iou=plain["iou"] + 0.01, phd=plain["phd"] + np.repeat([10, -8], 50), lpips=np.nan)
    families = pd.Series(np.repeat(["one", "two", "three", "four"], 5), glyphs["face"].unique())
    rows = contrast_generators({"emd-l1": plain, "emd-style_weighted": steady[::-1]}, families).set_index("metric")
    assert set(rows["against"]) == {"emd-l1"} and "lpips" not in rows.index
    assert rows.loc["iou", ["low", "high"]].tolist() == pytest.approx([0.01, 0.01])
    assert rows.loc["phd", "low"] < 0 < rows.loc["phd", "difference"] == pytest.approx(1)


def test_ssim_of_two_flat_pictures_is_its_luminance_term():
    a, b, floor = np.full((16, 16), 100, np.uint8), np.full((16, 16), 200, np.uint8), (0.01 * 255) ** 2
    assert compare(a, b, a)["ssim"] == pytest.approx((2 * 100 * 200 + floor) / (100**2 + 200**2 + floor))


def test_hausdorff_agrees_with_scipy_on_canny_edges():
    shapes = alphabets(64, "Lato-Regular", "Lobster-Regular")[:, 6] > 127
    a, b = (np.argwhere(cv2.Canny(np.pad(shape, 2).astype(np.uint8) * 255, 100, 200)) for shape in shapes)
    assert hausdorff(*shapes) == pytest.approx(max(directed_hausdorff(a, b)[0], directed_hausdorff(b, a)[0]))


def test_metrics_of_a_square_moved_by_two_pixels():
    real = np.zeros((20, 20), np.uint8)
    real[4:12, 4:12] = 255
    scores = compare(np.roll(real, 2, axis=1), real, np.full_like(real, 51))
    assert scores.pop("ssim") < 1
    expected = {
        "empty": False,
        "l1": 32 / 400,
        "weighted_l1": 0.2 * 32 / 400,
        "iou": 48 / 80,
        "phd": 48,
        "hausdorff": 2,
    }
    assert scores == pytest.approx(expected)


def test_an_empty_output_is_counted_and_scores_worst():
    real = alphabets(64, "Abel-Regular")[0]
    empty, other = (compare(drawn, real[0], real[0]) for drawn in (np.full_like(real[0], 3), real[1]))
    assert empty["empty"] and empty["iou"] == 0
    assert other["phd"] < empty["phd"] < np.inf
    assert other["hausdorff"] < empty["hausdorff"] < np.inf


@given(*[arrays(bool, (7, 7)).filter(np.any)] * 2)
def test_phd_agrees_with_its_definition(a, b):
    distances = cdist(np.argwhere(a), np.argwhere(b))
    assert phd(a, b) == pytest.approx(distances.min(0).sum() + distances.min(1).sum(), rel=1e-4)
