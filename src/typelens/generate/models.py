"""Generators by name, and their files."""

from pathlib import Path

import torch
from pydantic import BaseModel

from typelens.artifacts import Tensors
from typelens.config.schema import Emd, GeneratorName, Loss, Srivatsan
from typelens.generate.base import GeneratorNet
from typelens.generate.emd import EMD
from typelens.generate.fannet import FANnet
from typelens.generate.srivatsan import Factorisation
from typelens.training import load_weights

GENERATOR = Tensors("generator", 1)


class Recipe(BaseModel):
    """One cell of the grid."""

    model: GeneratorName
    loss: Loss = "l1"
    references: int = 5
    emd: Emd = Emd()
    srivatsan: Srivatsan = Srivatsan()

    def build(self) -> GeneratorNet:
        builders = {
            "fannet": FANnet,
            "emd": lambda: EMD(self.emd, self.references),
            "srivatsan": lambda: Factorisation(self.srivatsan),
        }
        return builders[self.model]().to(memory_format=torch.channels_last)


def load_generator(path: Path) -> tuple[GeneratorNet, Recipe]:
    weights, notes = GENERATOR.read(path)
    recipe = Recipe(**notes)
    load_weights(model := recipe.build(), weights)
    return model, recipe
