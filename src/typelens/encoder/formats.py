"""The encoder's trained weights, and the layout of its outputs."""

from typing import Any

from typelens.artifacts import Tensors

ENCODER_NET = Tensors("encoder", 1)
STYLE_SIZE = 128
MATCH_SIZE = 64  # and before them one more number, for how common such a shape is


def match_odds(a: Any, b: Any) -> Any:
    """Uncalibrated log odds that two match vectors share a font. Takes arrays or tensors, which may broadcast."""
    return (a[..., 1:] * b[..., 1:]).sum(-1) / MATCH_SIZE**0.5 + a[..., 0] + b[..., 0]
