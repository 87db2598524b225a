"""Opening ONNX networks."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import onnxruntime

from typelens.artifacts import HEADER_KEY, Notes
from typelens.device import ONNX_GPU, onnx_providers
from typelens.errors import InputError

Model = TypeVar("Model")


def open_session(path: Path, one_shape: bool = True) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # a second process gains more than a second thread
    # Both hold on to memory for each new shape of input.
    options.enable_mem_pattern = options.enable_cpu_mem_arena = one_shape
    return onnxruntime.InferenceSession(str(path), options, providers=onnx_providers())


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


def opened_once(kind: Callable[[Path], Model], path: Path) -> Model:
    """One a process, until its file changes."""
    return _opened(kind, path.resolve(), path.stat().st_mtime_ns)


@cache
def _opened(kind: Callable[[Path], Any], path: Path, _modified: int) -> Any:
    return kind(path)


def on_gpu(session: onnxruntime.InferenceSession) -> bool:
    return session.get_providers()[0] == ONNX_GPU
