"""Turns a trained network into 8-bit ONNX, which runs without torch and about three times as fast."""

import json
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime import quantization
from torch import nn

from typelens.artifacts import HEADER_KEY, Notes
from typelens.atomic import atomic


class _Samples(quantization.CalibrationDataReader):
    def __init__(self, name: str, batches: Iterable[np.ndarray]) -> None:
        self._feeds = ({name: batch} for batch in batches)

    def get_next(self) -> dict[str, np.ndarray] | None:
        return next(self._feeds, None)


def traced(model: nn.Module, name: str, shape: tuple[int, ...], free_axes: int) -> onnx.ModelProto:
    """For one input of 8-bit pixels, whose first axes may have any length."""
    return traced_with(model, {name: torch.zeros(shape, dtype=torch.uint8)}, free_axes)


def traced_with(model: nn.Module, examples: dict[str, torch.Tensor], free_axes: int) -> onnx.ModelProto:
    free = (dict.fromkeys(range(free_axes), torch.export.Dim.DYNAMIC),) * len(examples)
    inputs = tuple(examples.values())
    program = torch.onnx.export(model.cpu(), inputs, input_names=list(examples), dynamic_shapes=free, verbose=False)
    assert program
    network = program.model_proto
    # The exporter notes the source file behind each node, which would put this machine's paths in the file.
    for item in (network.graph, *network.graph.node, *network.graph.value_info, *network.graph.initializer):
        del item.metadata_props[:]
    return network


def quantised(
    network: onnx.ModelProto, batches: Iterable[np.ndarray], stays_exact: Callable[[onnx.NodeProto], bool]
) -> onnx.ModelProto:
    with tempfile.TemporaryDirectory() as folder:
        exact, rounded = Path(folder, "exact.onnx"), Path(folder, "rounded.onnx")
        quantization.quant_pre_process(network, exact, skip_optimization=True, skip_symbolic_shape=True)
        quantization.quantize_static(
            exact,
            rounded,
            _Samples(network.graph.input[0].name, batches),
            per_channel=True,
            reduce_range=True,  # 7-bit weights: CPUs without VNNI overflow on 8
            activation_type=quantization.QuantType.QUInt8,
            nodes_to_exclude=[node.name for node in network.graph.node if stays_exact(node)],
        )
        return onnx.load(rounded)


def halved(network: onnx.ModelProto) -> onnx.ModelProto:
    """Weight matrices stored in 16 bits, and widened again when the network is opened."""
    for weights in network.graph.initializer:
        if weights.data_type == onnx.TensorProto.FLOAT and len(weights.dims) > 1:
            name, values = weights.name, onnx.numpy_helper.to_array(weights).astype(np.float16)
            weights.CopyFrom(onnx.numpy_helper.from_array(values, f"{name}.half"))
            network.graph.node.insert(
                0, onnx.helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT)
            )
    return network


def write_network(path: Path, network: onnx.ModelProto, notes: Notes) -> None:
    onnx.helper.set_model_props(network, {HEADER_KEY: json.dumps(notes, sort_keys=True)})
    with atomic(path) as scratch:
        scratch.write_bytes(network.SerializeToString())


def convolutions_rounded(network: onnx.ModelProto, batches: Iterable[np.ndarray]) -> onnx.ModelProto:
    """They are nearly all of the work. What pools their result needs its precision."""
    kinds = [node.op_type for node in network.graph.node]
    pooling = next(place for place, kind in enumerate(kinds) if kind in ("Transpose", "ReduceMean"))
    rounded = {node.name for node in network.graph.node[kinds.index("Conv") : pooling]}
    return quantised(network, batches, lambda node: node.name not in rounded)
