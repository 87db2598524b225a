"""The font style estimator: six class likelihoods for a picture of a word (thesis, 4.4.2)."""

from collections.abc import Callable, Sequence
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn

from typelens.artifacts import Tensors
from typelens.device import tensor, to_numpy
from typelens.media.pictures import principal_grey
from typelens.styles.tables import FONT_CLASSES
from typelens.training import load_weights

ESTIMATOR = Tensors("font_estimator", 1)
VIEW_HEIGHT, VIEW_WIDTH = 48, 160  # pixels
MAX_VIEWS = 8  # of one long word
BATCH = 64


def _compact_cnn() -> nn.Module:
    layers: list[nn.Module] = []
    before = 1
    for width, stride in ((32, 2), (32, 1), (64, 2), (64, 1), (128, 2), (128, 1), (256, 2)):
        kernel = 5 if before == 1 else 3
        layers += [nn.Conv2d(before, width, kernel, stride, kernel // 2, bias=False), nn.BatchNorm2d(width), nn.ReLU()]
        before = width
    head = [nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Dropout(0.2), nn.Linear(before, len(FONT_CLASSES))]
    return nn.Sequential(*layers, *head)


def _resnet18() -> nn.Module:
    import timm  # takes seconds, and the shipped model does without it

    return timm.create_model("resnet18", in_chans=1, num_classes=len(FONT_CLASSES))


MODELS: dict[str, Callable[[], nn.Module]] = {"compact_cnn": _compact_cnn, "resnet18": _resnet18}


def load_estimator(path: Path) -> nn.Module:
    weights, notes = ESTIMATOR.read(path)
    model = MODELS[notes["model"]]()
    load_weights(model, weights)
    return model


def views(picture: np.ndarray) -> np.ndarray:
    """Standardised windows (view, y, x) that cover a word. A short word is repeated to fill its one view."""
    grey = principal_grey(picture)
    width = max(1, round(grey.shape[1] * VIEW_HEIGHT / grey.shape[0]))
    method = cv2.INTER_AREA if grey.shape[0] > VIEW_HEIGHT else cv2.INTER_LINEAR
    strip = cv2.resize(grey, (width, VIEW_HEIGHT), interpolation=method)
    strip = (strip - strip.mean()) / (strip.std() + 1e-3)
    if strip[0].sum() + strip[-1].sum() > 0:  # the ground is at the edges; ink is always the bright side
        strip = -strip
    count = min(-(-width // VIEW_WIDTH), MAX_VIEWS)
    starts = np.linspace(0, max(0, width - VIEW_WIDTH), count).astype(int)
    return np.stack([strip[:, (start + np.arange(VIEW_WIDTH)) % width] for start in starts])


@torch.inference_mode()
def estimate(model: nn.Module, pictures: Sequence[np.ndarray]) -> np.ndarray:
    """Probabilities (picture, class), averaged over each picture's views."""
    rows = [np.empty((0, len(FONT_CLASSES)), np.float32)]
    for first in range(0, len(pictures), BATCH):
        groups = [views(picture) for picture in pictures[first : first + BATCH]]
        likelihoods = model(tensor(np.concatenate(groups))[:, None]).softmax(1)
        rows += [to_numpy(part.mean(0, keepdim=True)) for part in likelihoods.split([len(g) for g in groups])]
    return np.concatenate(rows)
