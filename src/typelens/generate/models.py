"""Generators by name. Each has a picture `size`, and draws letters from references as `FANnet.forward` does."""

from pathlib import Path

import torch

from typelens.artifacts import Tensors
from typelens.generate.fannet import FANnet
from typelens.training import load_weights

GENERATOR = Tensors("generator", 1)
GeneratorModel = FANnet
MODELS: dict[str, type[GeneratorModel]] = {"fannet": FANnet}


def build_generator(name: str) -> GeneratorModel:
    return MODELS[name]().to(memory_format=torch.channels_last)


def load_generator(path: Path) -> GeneratorModel:
    weights, notes = GENERATOR.read(path)
    model = build_generator(notes["model"])
    load_weights(model, weights)
    return model
