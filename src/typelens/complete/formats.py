"""The completer's trained weights, and the size of its hint."""

from typelens.artifacts import Tensors

COMPLETER_NET = Tensors("completer", 1)
HINT_SIZE = 8
