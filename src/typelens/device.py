"""The one place that chooses where, and at what precision, a network runs."""

from contextlib import AbstractContextManager

import numpy as np
import torch


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def mixed_precision() -> AbstractContextManager[object]:
    """bfloat16 where the hardware has it; emulated, it is slower than float32."""
    kind = device().type
    if kind == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.autocast(kind, torch.bfloat16, enabled=native)


def tensor(array: np.ndarray) -> torch.Tensor:
    return torch.tensor(array, device=device())


def unit_tensor(pixels: np.ndarray) -> torch.Tensor:
    """8-bit pixels as values from 0 to 1."""
    return tensor(pixels) / 255


def to_numpy(values: torch.Tensor) -> np.ndarray:
    return values.detach().float().cpu().numpy()
