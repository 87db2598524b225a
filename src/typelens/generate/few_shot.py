"""Draws whole alphabets from a few capitals."""

import zlib
from collections.abc import Sequence

import numpy as np
import pandas as pd
import torch

from typelens.device import tensor, to_numpy, unit_tensor
from typelens.fonts.glyphs import resize
from typelens.fonts.tables import LETTERS
from typelens.generate.models import GeneratorModel
from typelens.generate.tables import GENERATED


@torch.inference_mode()
def complete_faces(
    model: GeneratorModel, faces: Sequence[str], glyphs: np.ndarray, references: int, seed: int
) -> pd.DataFrame:
    """A face's references depend on its name and the seed alone, so every generator is shown the same."""
    rows, alphabet = [], tensor(np.arange(len(LETTERS))[None])
    for face, capitals in zip(faces, resize(glyphs, model.size), strict=True):
        shown = np.sort(np.random.default_rng([seed, zlib.crc32(face.encode())]).permutation(len(LETTERS))[:references])
        drawn = to_numpy(model(unit_tensor(capitals[None, shown]), alphabet))
        rows.append((face, "".join(LETTERS[i] for i in shown), (255 * drawn).round().astype(np.uint8).tobytes()))
    return GENERATED.of(rows)
