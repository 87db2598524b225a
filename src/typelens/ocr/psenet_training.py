"""Trains a small PSENet (Wang et al., 2019) on synthetic scenes.

mmocr runs it, so its weights have the names of mmocr's ResNet, FPNC and PSEHead.
"""

from itertools import pairwise

import cv2
import numpy as np
import pandas as pd
import torch
from torch import nn
from torch.nn import functional

from typelens.boxes import grown, height_of, width_of
from typelens.config.schema import Psenet
from typelens.layers import resnet_stage
from typelens.ocr.psenet_server import NORMALISATION
from typelens.synth.lettering import Typecase
from typelens.synth.scenes import Scene, draw_scene
from typelens.tensors import tensor
from typelens.training import Run, fit

SCENE_SIZE = (384, 256)  # pixels
STRIDE = 4
KERNEL_SCALES = np.linspace(1, 0.4, 7)  # the whole word, then ever smaller kernels


class PSENet(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        widths = [width, 2 * width, 4 * width, 8 * width]
        stem = {"conv1": nn.Conv2d(3, width, 7, 2, 3, bias=False), "bn1": nn.BatchNorm2d(width)}
        stages = [resnet_stage(a, b, 2, b // a) for a, b in pairwise([width, *widths])]
        self.backbone = nn.ModuleDict(stem | {f"layer{number}": stage for number, stage in enumerate(stages, 1)})
        self.neck = nn.ModuleDict(
            {
                "lateral_convs": nn.ModuleList(_bare(inputs, 2 * width, 1) for inputs in widths),
                "smooth_convs": nn.ModuleList(_bare(2 * width, width // 2, 3) for _ in widths),
            }
        )
        self.det_head = nn.ModuleDict(
            {
                "conv1": nn.Conv2d(2 * width, width, 3, padding=1),
                "bn1": nn.BatchNorm2d(width),
                "conv2": nn.Conv2d(width, len(KERNEL_SCALES), 1),
            }
        )
        self.to(memory_format=torch.channels_last)

    def forward(self, pictures: torch.Tensor) -> torch.Tensor:
        """From 8-bit BGR pictures (picture, y, x, 3) to logits (picture, kernel, y / 4, x / 4)."""
        mean, deviation = tensor(np.array(list(NORMALISATION.values()), np.float32))
        features = (pictures.flip(3) - mean) / deviation
        convolution, norm, *stages = self.backbone.values()
        features, levels = functional.max_pool2d(norm(convolution(features.permute(0, 3, 1, 2))).relu(), 3, 2, 1), []
        laterals, smoothers = (list(group.children()) for group in self.neck.values())
        for stage, lateral in zip(stages, laterals, strict=True):
            features = stage(features)
            levels.append(lateral(features))
        for level in (2, 1, 0):
            levels[level] = levels[level] + functional.interpolate(levels[level + 1], scale_factor=2.0)
        size = levels[0].shape[2:]
        fused = [functional.interpolate(smooth(level), size) for smooth, level in zip(smoothers, levels, strict=True)]
        convolution, norm, kernels = self.det_head.values()
        return kernels(norm(convolution(torch.cat(fused, 1))).relu())


def _bare(inputs: int, outputs: int, kernel: int) -> nn.Module:
    named = nn.Sequential()
    named.add_module("conv", nn.Conv2d(inputs, outputs, kernel, padding=kernel // 2, bias=False))
    return named


def train_psenet(case: Typecase, settings: Psenet, run: Run) -> tuple[PSENet, pd.DataFrame]:
    torch.manual_seed(run.seed)
    model = PSENet(settings.width)

    def batch_loss(rng: np.random.Generator) -> torch.Tensor:
        scenes = [draw_scene(case, SCENE_SIZE, rng, plain=True) for _ in range(settings.batch)]
        logits = model(tensor(np.stack([scene.picture for scene in scenes]))).float()
        wanted, given = tensor(np.stack([_kernels(scene) for scene in scenes])).float(), logits.sigmoid()
        dice = 2 * (given * wanted).sum((0, 2, 3)) / (given.square() + wanted).sum((0, 2, 3))
        return 1 - dice.mean() + functional.binary_cross_entropy_with_logits(logits, wanted)

    return model, fit(model, batch_loss, settings, run)


def _kernels(scene: Scene) -> np.ndarray:
    """A kernel of scale r is the word's box with area × (1 − r²) / perimeter taken off all round."""
    kernels = np.zeros((len(KERNEL_SCALES), *(side // STRIDE for side in SCENE_SIZE[::-1])), np.uint8)
    for box in scene.boxes:
        share = width_of(box) / (2 * (width_of(box) + height_of(box)))
        for kernel, scale in zip(kernels, KERNEL_SCALES, strict=True):
            # Filling takes in each cell that an edge touches, which would add half a cell all round.
            outline = grown(box, -share * (1 - scale**2) - min(0.05, STRIDE / 2 / height_of(box))) / STRIDE - 0.5
            cv2.fillConvexPoly(kernel, (16 * outline).astype(np.int32), 1, shift=4)
    return kernels
