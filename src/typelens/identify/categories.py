"""The first comparison: the identifier's ViT, trained to name a glyph's category (thesis, 3.3.2)."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import torch
from torch import nn
from torch.nn import functional

from typelens.artifacts import Notes, Tensors
from typelens.config.schema import Categoriser
from typelens.errors import InputError
from typelens.identify.backbones import build_vit
from typelens.identify.models import GlyphModel
from typelens.tensors import tensor
from typelens.training import Run, fit, load_weights

CATEGORISER = Tensors("categoriser", 1)


class CategoryModel(GlyphModel):
    def __init__(
        self, categories: list[str], backbone: str, size: int, ink_only: bool, pretrained: bool = False, **_: Any
    ) -> None:
        super().__init__(build_vit(backbone, size, pretrained), ink_only)
        self.categories = pd.Index(categories)
        self.head = nn.Linear(self.backbone.num_features, len(categories))
        self.to(memory_format=torch.channels_last)

    def forward(self, glyphs: np.ndarray) -> torch.Tensor:
        return self.head(self.features(glyphs))

    def labelled(self, faces: pd.DataFrame, side: str) -> tuple[np.ndarray, np.ndarray]:
        """The row numbers of one set's faces in our categories, and their classes."""
        classes = self.categories.get_indexer(faces["category"])
        rows = np.flatnonzero((faces["split"] == side) & (classes >= 0))
        return rows, classes[rows]


def trained_categories(faces: pd.DataFrame) -> list[str]:
    categories = sorted(set(faces.loc[faces["split"] == "train", "category"]) - {""})
    if len(categories) < 2:
        raise InputError("it needs training fonts of at least two categories (fonts.labels)", "no_labels")
    return categories


def train_categoriser(
    glyphs: np.ndarray, faces: pd.DataFrame, network: Notes, settings: Categoriser, run: Run
) -> tuple[CategoryModel, pd.DataFrame]:
    """`network` holds the arguments of CategoryModel."""
    torch.manual_seed(run.seed)
    model = CategoryModel(**network, pretrained=True)
    rows, classes = model.labelled(faces, "train")

    def batch_loss(rng: np.random.Generator) -> torch.Tensor:
        drawn, letters = rng.integers([[len(rows)], [glyphs.shape[1]]], size=(2, settings.batch))
        return functional.cross_entropy(model(glyphs[rows[drawn], letters]), tensor(classes[drawn]))

    return model, fit(model, batch_loss, settings, run)


def category_accuracy(model: CategoryModel, glyphs: np.ndarray, faces: pd.DataFrame) -> float | None:
    rows, classes = model.labelled(faces, "test")
    if not len(rows):
        return None
    return float((model.encode(glyphs[rows]).argmax(1).reshape(len(rows), -1) == classes[:, None]).mean())


def load_categoriser(path: Path) -> tuple[CategoryModel | None, Notes]:
    weights, notes = CATEGORISER.read(path)
    if "problem" in notes:
        return None, notes
    load_weights(model := CategoryModel(**notes), weights)
    return model, notes
