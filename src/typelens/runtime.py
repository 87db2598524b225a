"""Where ONNX networks run: on a GPU if onnxruntime was built for CUDA, and otherwise on one core."""

import json
from pathlib import Path

import onnxruntime

from typelens.artifacts import HEADER_KEY, Notes
from typelens.errors import InputError

PROVIDERS = ("CUDAExecutionProvider", "CPUExecutionProvider")


def open_session(path: Path, one_shape: bool = True) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # a second process gains more than a second thread
    # Both hold on to memory for each new shape of input.
    options.enable_mem_pattern = options.enable_cpu_mem_arena = one_shape
    providers = [provider for provider in PROVIDERS if provider in onnxruntime.get_available_providers()]
    return onnxruntime.InferenceSession(str(path), options, providers=providers)


def open_with_notes(path: Path, kind: str, telling_note: str) -> tuple[onnxruntime.InferenceSession, Notes]:
    """A network that one of our rules wrote. Only the right kind has that note."""
    try:
        session = open_session(path)
        notes = json.loads(session.get_modelmeta().custom_metadata_map[HEADER_KEY])
        if telling_note not in notes:
            raise KeyError(telling_note)
    except Exception as error:  # onnxruntime's errors share no base class
        raise InputError(f"{path} is not a typelens {kind} ({error})") from error
    return session, notes


def on_gpu(session: onnxruntime.InferenceSession) -> bool:
    return session.get_providers()[0] == PROVIDERS[0]
