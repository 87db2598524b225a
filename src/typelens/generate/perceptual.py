"""LPIPS (Zhang et al., 2018): its authors' code and linear weights, on ImageNet's VGG-16 as timm serves it."""

import warnings

import lpips
import numpy as np
import torch

from typelens.device import device
from typelens.pretrained import VGG_16, from_timm
from typelens.tensors import to_numpy, unit_tensor

PAIRS_AT_ONCE = 32


class Perceptual:
    def __init__(self) -> None:
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # it calls torchvision by old names
            self._model = lpips.LPIPS(net="vgg", pnet_rand=True, verbose=False)
        trained = from_timm(VGG_16, pretrained=True, in_chans=3).features.state_dict()
        own = self._model.net
        own.load_state_dict({name: trained[name.partition(".")[2]] for name in own.state_dict()})
        self._model.to(device(), memory_format=torch.channels_last)

    @torch.inference_mode()
    def distances(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """Between 8-bit glyphs (glyph, y, x), seen as black on white."""
        parts = [(1 - 2 * unit_tensor(glyphs))[:, None].expand(-1, 3, -1, -1).split(PAIRS_AT_ONCE) for glyphs in (a, b)]
        return to_numpy(torch.cat([self._model(*pair).flatten() for pair in zip(*parts, strict=True)]))
