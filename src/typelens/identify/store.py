"""Builds the ViT and ResNet identifiers by name, and keeps them in files."""

from pathlib import Path
from typing import Any

import torch
from torch import nn

from typelens.artifacts import Notes, Tensors
from typelens.config.schema import Training
from typelens.identify.backbones import build_resnet, build_vit
from typelens.identify.models import METHODS, PairClassifier, PairModel
from typelens.training import load_weights, weights_of

IDENTIFIER = Tensors("identifier", 1)
RESNET_IDENTIFIER = Tensors("resnet_identifier", 1)


def build_identifier(
    method: str, backbone: str, size: int, ink_only: bool = False, pretrained: bool = False, **_: Any
) -> PairModel:
    return METHODS[method](build_vit(backbone, size, pretrained), ink_only).to(memory_format=torch.channels_last)


def build_resnet_identifier(size: int, pretrained: bool = False) -> PairModel:
    return PairClassifier(build_resnet(size, pretrained)).to(memory_format=torch.channels_last)


def save_model(kind: Tensors, path: Path, model: nn.Module, settings: Training, **notes: Any) -> None:
    count = sum(parameter.numel() for parameter in model.parameters())
    kind.write(path, weights_of(model), **settings.model_dump() | notes, weights=count)


def load_identifier(path: Path) -> tuple[PairModel, Notes]:
    weights, notes = IDENTIFIER.read(path)
    load_weights(model := build_identifier(**notes), weights)
    return model, notes


def load_resnet_identifier(path: Path) -> tuple[PairModel, Notes]:
    weights, notes = RESNET_IDENTIFIER.read(path)
    load_weights(model := build_resnet_identifier(notes["size"]), weights)
    return model, notes
