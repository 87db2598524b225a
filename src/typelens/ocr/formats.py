"""The weight files that our training rules write."""

from typelens.artifacts import Tensors

WORD_NET = Tensors("word_net", 1)
PSENET = Tensors("psenet", 1)
TPS = Tensors("tps", 1)
