"""The second comparison: Grad-CAM on a ResNet-18 identifier (thesis, 3.3.2)."""

import numpy as np
import torch

from typelens.identify.models import PairModel
from typelens.identify.rollout import to_peak
from typelens.tensors import to_numpy


def grad_cam(model: PairModel, glyphs: np.ndarray, seed: int) -> np.ndarray:
    """For each glyph (face, letter, y, x), the evidence that it matches a random other letter of its face."""
    rng, letters = np.random.default_rng(seed), glyphs.shape[1]
    activations: list[torch.Tensor] = []
    hook = model.backbone.layer4.register_forward_hook(lambda _, __, output: activations.append(output))
    maps = []
    for face in glyphs:
        encoded = model(face)
        partners = (np.arange(letters) + rng.integers(1, letters, letters)) % letters
        last = activations.pop()
        [gradient] = torch.autograd.grad(model.score(encoded, encoded[partners].detach()).sum(), last)
        maps.append(to_numpy((gradient.mean((2, 3), keepdim=True) * last).sum(1).relu()))
    hook.remove()
    return to_peak(np.stack(maps))
