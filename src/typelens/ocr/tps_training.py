"""Trains TPS-ResNet-BiLSTM-Attn on words cut from synthetic scenes."""

import unicodedata

import numpy as np
import pandas as pd
import torch
from torch import nn
from torch.nn import functional

from typelens.boxes import cut_out, grown, height_of
from typelens.config.schema import Tps
from typelens.ocr.tps_net import END, FIDUCIALS, SIZE, START, SYMBOLS, TPSNet, as_input
from typelens.synth.lettering import Typecase
from typelens.synth.scenes import draw_scene
from typelens.tensors import tensor
from typelens.training import Run, fit

SCENE_SIZE = (512, 320)  # pixels
MIN_HEIGHT = 12  # pixels


def train_tps(case: Typecase, settings: Tps, run: Run) -> tuple[TPSNet, pd.DataFrame]:
    torch.manual_seed(run.seed)
    model = TPSNet(settings.width, settings.hidden, settings.blocks)
    # Attention is slow to find its letters. A CTC head, used in training only, teaches the columns meanwhile.
    tutor = nn.Linear(settings.hidden, len(SYMBOLS))

    def batch_loss(rng: np.random.Generator) -> torch.Tensor:
        crops, spellings = zip(*_words(case, settings.batch, rng), strict=True)
        lengths = [len(spelling) for spelling in spellings]
        taught = tensor(np.array([[*s, END] + [START] * (max(lengths) - len(s)) for s in spellings]))
        columns, points = model(tensor(as_input(crops)))
        spelled = functional.cross_entropy(model.speller(columns, taught).transpose(1, 2), taught, ignore_index=START)
        posteriors = tutor(columns).float().log_softmax(2).transpose(0, 1)
        steps = torch.full((len(lengths),), len(posteriors))
        aligned = functional.ctc_loss(posteriors, taught, steps, torch.tensor(lengths), zero_infinity=True)
        # Left free before the rest can read, the rectifier wanders off the word.
        return spelled + aligned + 3 * functional.mse_loss(points, tensor(FIDUCIALS).expand_as(points))

    return model, fit(nn.ModuleList([model, tutor]), batch_loss, settings, run)


def _words(case: Typecase, count: int, rng: np.random.Generator) -> list[tuple[np.ndarray, list[int]]]:
    words: list[tuple[np.ndarray, list[int]]] = []
    while len(words) < count:
        scene = draw_scene(case, SCENE_SIZE, rng, plain=True)
        for box, text in zip(scene.boxes, scene.texts, strict=True):
            spelling = [SYMBOLS.index(c) for c in unicodedata.normalize("NFKD", text).lower() if c in SYMBOLS]
            if spelling and height_of(box) >= MIN_HEIGHT:
                loose = grown(box, rng.uniform(0, 0.25)) + rng.normal(0, 0.04, (4, 2)) * height_of(box)
                words.append((cut_out(scene.picture, loose, SIZE[1]), spelling))
    return words[:count]
