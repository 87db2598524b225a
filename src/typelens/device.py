"""The one place that chooses where a network runs: on the first visible GPU, if its library can use one."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import torch

ONNX_GPU, ONNX_CPU = "CUDAExecutionProvider", "CPUExecutionProvider"


def device() -> "torch.device":
    import torch  # takes seconds, and the ONNX networks do without it

    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def onnx_providers() -> list[str]:
    import onnxruntime

    return [provider for provider in (ONNX_GPU, ONNX_CPU) if provider in onnxruntime.get_available_providers()]
