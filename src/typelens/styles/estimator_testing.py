"""Tests font style estimators on synthetic words in families that they were not trained on."""

from collections.abc import Iterable

import cv2
import numpy as np
import pandas as pd

from typelens.media.jpeg import decoded
from typelens.progress import progress
from typelens.styles.estimator import FontEstimator
from typelens.styles.font_classes import CATEGORY_CLASSES
from typelens.styles.tables import ESTIMATOR_SCORES, FONT_CLASSES, TEST_WORDS
from typelens.synth.words import WordSource

LETTERS = (3, 9)  # the fewest and most in a word


def draw_test_words(words: WordSource, per_class: int, seed: int) -> pd.DataFrame:
    rng, rows = np.random.default_rng(seed), []
    for font_class in progress(words.classes * per_class, "drawing test words"):
        number = words.pick(font_class, rng)
        picture = words.picture(number, int(rng.integers(*LETTERS, endpoint=True)), rng, None)
        rows.append({**words.faces.loc[number], "picture": cv2.imencode(".png", picture)[1].tobytes()})
    return TEST_WORDS.of(rows)


def score_estimators(estimators: Iterable[FontEstimator], words: pd.DataFrame) -> pd.DataFrame:
    """The recall of each class, and of each of three categories by the highest of their three outputs."""
    rows = []
    for estimator in estimators:
        found = pd.DataFrame(estimator.estimate(map(decoded, words["picture"])), columns=list(FONT_CLASSES))
        tasks = {
            "class": (words["font_class"], found),
            "category": (words["category"].map(CATEGORY_CLASSES), found[list(CATEGORY_CLASSES.values())]),
        }
        for task, (truth, outputs) in tasks.items():
            right = words.assign(truth=truth, right=outputs.idxmax(axis=1) == truth)
            for name, own in right.groupby("truth"):
                families = own.groupby("family")["right"].mean()  # or the few Hybrid ones would swamp their category
                rows.append((estimator.network, task, name, len(families), len(own), families.mean()))
    return ESTIMATOR_SCORES.of(rows)
