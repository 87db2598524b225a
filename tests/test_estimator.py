import numpy as np
import pandas as pd
import pytest
import torch
from inputs import font

from typelens.config.schema import Estimator, Words
from typelens.encoder.model import FontEncoder
from typelens.encoder.tiles import strip_of, tiles_of
from typelens.encoder.unpack import unpack_encoder
from typelens.errors import InputError
from typelens.layout import SHIPPED_ENCODER, SHIPPED_ESTIMATOR, WORKFLOW
from typelens.styles.estimator import FontEstimator
from typelens.styles.estimator_testing import draw_test_words, score_estimators
from typelens.styles.estimator_training import export_estimator, new_estimator, train_estimator
from typelens.styles.font_classes import classify_faces
from typelens.synth.lettering import Typeface
from typelens.synth.words import WordSource
from typelens.training import Run

STEMS = {"Lato-Regular": "sans-serif", "Cardo-Regular": "serif", "GreatVibes-Regular": "handwriting"}


def faces_of(families, categories, split="train"):
    faces = pd.DataFrame({"family": families, "category": categories, "split": split, "font_index": 0, "axes": ""})
    return faces.assign(face=families, superfamily=families, style="Regular", lowercase=True)


@pytest.fixture(scope="module")
def words():
    faces = faces_of(list(STEMS), list(STEMS.values())).assign(file=[str(font(stem)) for stem in STEMS])
    return WordSource(WORKFLOW, classify_faces(faces, {}, Words().classes))


def test_labels_become_classes_by_the_first_rule_that_fits():
    tags = {"gothic": {"/Theme/Blackletter": 100}, "plain": {"/Sans/Grotesque": 90}, "odd": {"/Theme/Blackletter": 10}}
    categories = ["display", "display", "display", "serif", "handwriting", ""]
    faces = faces_of(["Gothic", "Plain", "Odd", "Marcellus", "Hand", "Unlabelled"], categories)
    faces = classify_faces(faces, tags, Words().classes)
    assert faces["font_class"].tolist() == ["historical_script", "fancy", "fancy", "hybrid", "script"]


def test_a_class_that_the_split_left_out_of_testing_still_has_unseen_families():
    faces = faces_of(list("abcdefgh"), ["serif"] * 6 + ["display"] * 2, ["train"] * 7 + ["test"])
    held = classify_faces(faces, {}, Words().classes).groupby("font_class")["held_out"].sum()
    assert held.to_dict() == {"serif": 2, "fancy": 1}


def test_an_unpacked_encoder_computes_what_the_shipped_one_does():
    tiles = np.concatenate([tiles_of(strip_of(Typeface(font(stem)).set("Harbour").ink), 32) for stem in STEMS])
    match = unpack_encoder(SHIPPED_ENCODER, torch.tensor(tiles))(torch.tensor(tiles))[1].detach()
    assert np.corrcoef(match.ravel(), FontEncoder(SHIPPED_ENCODER).run(tiles)[1].ravel())[0, 1] > 0.999


@pytest.mark.parametrize("network", ["encoder", "resnet18"])
def test_an_estimator_learns_and_survives_its_export(network, words, tmp_path):
    settings = Estimator(steps=40, batch=8, learning_rate=2e-3, pretrained=False)
    curve = train_estimator(model := new_estimator(network, words, settings, 0), words, settings, Run(0))
    export_estimator(tmp_path / "a.onnx", model, words, {"network": network}, 0)
    scores = score_estimators([FontEstimator(tmp_path / "a.onnx")], draw_test_words(words, 20, seed=1))
    assert curve["loss"].tail(10).mean() < curve["loss"].head(10).mean()
    assert scores.query("task == 'class'")["words"].tolist() == [20] * 3
    assert scores["recall"].mean() > (0.8 if network == "encoder" else 0.35)


def test_the_shipped_estimator_lists_its_families_and_another_model_is_refused():
    listed = (WORKFLOW / "docs/font-estimator-families.txt").read_text().splitlines()
    assert FontEstimator(SHIPPED_ESTIMATOR).notes["families"] == listed
    with pytest.raises(InputError, match="not a typelens font style estimator"):
        FontEstimator(SHIPPED_ENCODER)
