"""Turns the trained word detector into 8-bit ONNX, which runs without torch and about three times as fast."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime import quantization

from typelens.artifacts import HEADER_KEY, Arrays, Notes
from typelens.atomic import atomic
from typelens.ocr.word_net import WordNet
from typelens.synth.lettering import Typecase
from typelens.synth.scenes import draw_scene
from typelens.training import load_weights

CALIBRATION_SCENES = 48
SCENE_SIZE = (384, 256)  # pixels


class _Scenes(quantization.CalibrationDataReader):
    def __init__(self, pictures: Iterator[np.ndarray]) -> None:
        self._feeds = ({"pictures": picture[None]} for picture in pictures)

    def get_next(self) -> dict[str, np.ndarray] | None:
        return next(self._feeds, None)


def export_word_net(path: Path, weights: Arrays, notes: Notes, case: Typecase, seed: int) -> None:
    load_weights(model := WordNet(), weights)
    example = torch.zeros(2, *SCENE_SIZE[::-1], 3, dtype=torch.uint8)
    free = dict.fromkeys(range(3), torch.export.Dim.DYNAMIC)
    program = torch.onnx.export(
        model.cpu(), (example,), input_names=["pictures"], dynamic_shapes=(free,), verbose=False
    )
    assert program
    network = program.model_proto
    # The exporter notes the source file behind each node, which would put this machine's paths in the file.
    for item in (network.graph, *network.graph.node, *network.graph.value_info, *network.graph.initializer):
        del item.metadata_props[:]
    onnx.helper.set_model_props(network, {HEADER_KEY: json.dumps(notes, sort_keys=True)})
    outputs = {output.name for output in network.graph.output}
    rng = np.random.default_rng(seed)
    with atomic(path) as scratch, tempfile.TemporaryDirectory() as folder:
        exact = Path(folder, "exact.onnx")
        quantization.quant_pre_process(network, exact, skip_optimization=True, skip_symbolic_shape=True)
        quantization.quantize_static(
            exact,
            scratch,
            _Scenes(draw_scene(case, SCENE_SIZE, rng).picture for _ in range(CALIBRATION_SCENES)),
            per_channel=True,
            reduce_range=True,  # 7-bit weights: CPUs without VNNI overflow on 8
            activation_type=quantization.QuantType.QUInt8,
            # 256 levels are too few for a distance in pixels.
            nodes_to_exclude=[node.name for node in network.graph.node if outputs & set(node.output)],
        )
