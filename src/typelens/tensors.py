"""Arrays to and from the device, and the precision that a network runs at there."""

import ctypes
import platform
from contextlib import AbstractContextManager

import numpy as np
import torch

from typelens.device import device

M_TRIM_THRESHOLD, M_MMAP_MAX = -1, -4  # as in malloc.h


def mixed_precision() -> AbstractContextManager[object]:
    """bfloat16 where the hardware has it; emulated, it is slower than float32."""
    kind = device().type
    if kind == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.autocast(kind, torch.bfloat16, enabled=native)


def keep_freed_memory() -> None:
    """glibc returns each large tensor to the kernel. On a CPU, faulting it in again takes a third of a step."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_MMAP_MAX, 0)
        ctypes.CDLL(None).mallopt(M_TRIM_THRESHOLD, 2**31 - 1)


def tensor(array: np.ndarray) -> torch.Tensor:
    return torch.tensor(array, device=device())


def unit_tensor(pixels: np.ndarray) -> torch.Tensor:
    """8-bit pixels as values from 0 to 1."""
    return tensor(pixels) / 255


def to_numpy(values: torch.Tensor) -> np.ndarray:
    return values.detach().float().cpu().numpy()
