"""Turns the trained word detector into the ONNX file that tracking runs."""

from pathlib import Path

import numpy as np

from typelens.artifacts import Arrays, Notes
from typelens.ocr.word_net import WordNet
from typelens.quantise import quantised, traced, write_network
from typelens.synth.lettering import Typecase
from typelens.synth.scenes import draw_scene
from typelens.training import load_weights

CALIBRATION_SCENES = 48
SCENE_SIZE = (384, 256)  # pixels


def export_word_net(path: Path, weights: Arrays, notes: Notes, case: Typecase, seed: int) -> None:
    load_weights(model := WordNet(), weights)
    network = traced(model, "pictures", (2, *SCENE_SIZE[::-1], 3), free_axes=3)
    rng = np.random.default_rng(seed)
    scenes = (draw_scene(case, SCENE_SIZE, rng).picture[None] for _ in range(CALIBRATION_SCENES))
    outputs = {output.name for output in network.graph.output}  # 256 levels are too few for a distance in pixels
    write_network(path, quantised(network, scenes, lambda node: bool(outputs & set(node.output))), notes)
