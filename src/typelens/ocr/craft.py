"""CRAFT (Baek et al., 2019), by EasyOCR's network and decoding. Its Reader, which downloads unasked, is not used."""

from pathlib import Path

import numpy as np
import torch
from easyocr.craft import CRAFT
from easyocr.craft_utils import getDetBoxes
from easyocr.imgproc import normalizeMeanVariance

from typelens.boxes import around
from typelens.device import device
from typelens.ocr.pickled import read_checkpoint
from typelens.ocr.protocols import Found
from typelens.tensors import mixed_precision, tensor, to_numpy

STRIDE = 2
THRESHOLDS = {"text_threshold": 0.7, "link_threshold": 0.4, "low_text": 0.4}  # its makers' defaults


class CraftDetector:
    tight = False

    def __init__(self, weights: Path) -> None:
        self._network = CRAFT()
        self._network.load_state_dict(read_checkpoint(weights))
        self._network.to(device(), memory_format=torch.channels_last).eval()

    def find(self, pictures: np.ndarray) -> list[Found]:
        found = []
        # A picture's features take 300 MB, and a CPU gains nothing from a batch.
        for batch in np.array_split(pictures, 1 if device().type == "cuda" else len(pictures)):
            with torch.inference_mode(), mixed_precision():
                maps = self._network(tensor(normalizeMeanVariance(batch[..., ::-1])).permute(0, 3, 1, 2))[0]
            for letters, links in to_numpy(maps).transpose(0, 3, 1, 2):
                boxes = [around(STRIDE * box) for box in getDetBoxes(letters, links, **THRESHOLDS)[0]]
                found.append(Found(np.reshape(boxes, (-1, 4, 2)), np.ones(len(boxes))))
        return found
