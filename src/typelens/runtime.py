"""Where ONNX networks run: on a GPU if onnxruntime was built for CUDA, and otherwise on one core."""

from pathlib import Path

import onnxruntime

PROVIDERS = ("CUDAExecutionProvider", "CPUExecutionProvider")


def open_session(path: Path, one_shape: bool = True) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # a second process gains more than a second thread
    # Both hold on to memory for each new shape of input.
    options.enable_mem_pattern = options.enable_cpu_mem_arena = one_shape
    providers = [provider for provider in PROVIDERS if provider in onnxruntime.get_available_providers()]
    return onnxruntime.InferenceSession(str(path), options, providers=providers)


def on_gpu(session: onnxruntime.InferenceSession) -> bool:
    return session.get_providers()[0] == PROVIDERS[0]
