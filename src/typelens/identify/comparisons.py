"""The identifier beside its two comparisons: their maps (Figure 3-3) and class tokens (Figure 3-4)."""

import numpy as np
import pandas as pd
import torch
from sklearn.decomposition import PCA
from sklearn.metrics import silhouette_score

from typelens.artifacts import Notes
from typelens.fonts.sampling import varied_faces
from typelens.identify.grad_cam import grad_cam
from typelens.identify.models import GlyphModel, PairModel
from typelens.identify.rollout import style_awareness
from typelens.identify.tables import COMPARED, PCA_LETTERS
from typelens.tensors import to_numpy

MAPPED_FACES = 40


def compare_models(
    identifier: GlyphModel,
    categoriser: GlyphModel | None,
    resnet: PairModel,
    glyphs: np.ndarray,
    faces: pd.DataFrame,
    seed: int,
) -> tuple[pd.DataFrame, Notes]:
    """A row for each model and each of some of the faces; and how well each ViT's tokens cluster by font and letter."""
    chosen = varied_faces(faces, MAPPED_FACES)
    glyphs, names = glyphs[chosen.index], chosen["face"]
    rows: list[tuple[object, ...]] = [
        ("resnet", name, bytes(heat), [], []) for name, heat in zip(names, grad_cam(resnet, glyphs, seed), strict=True)
    ]
    silhouettes = {}
    for key, model in (("identifier", identifier), ("categoriser", categoriser)):
        if model is None:
            continue
        with torch.inference_mode():
            tokens = np.concatenate([to_numpy(model.features(face[:PCA_LETTERS])) for face in glyphs])
        points = PCA(2, svd_solver="full").fit_transform(tokens).reshape(len(glyphs), PCA_LETTERS, 2)
        maps = style_awareness(model, glyphs)
        rows += [(key, name, bytes(heat), *xy.T) for name, heat, xy in zip(names, maps, points, strict=True)]
        font, letter = np.divmod(np.arange(len(tokens)), PCA_LETTERS)
        silhouettes[key] = {
            "font": float(silhouette_score(tokens, font)),
            "letter": float(silhouette_score(tokens, letter)),
        }
    return COMPARED.of(rows), silhouettes
