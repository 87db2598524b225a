"""PP-OCRv6-small, run from the ONNX files in the rapidocr package."""

from collections import defaultdict
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

import cv2
import numpy as np
import onnxruntime

from typelens.boxes import around, grown, height_of, width_of
from typelens.ocr.protocols import CROP_HEIGHT, Found, Reading
from typelens.runtime import open_session

TEXT_LEVEL = 0.3  # probability from which a pixel belongs to a line's core
MIN_LINE_SCORE = 0.5
MIN_CORE_PIXELS = 3
UNCLIP = 1.2  # the detector marks a core shrunk by about this × area / perimeter
SPACE_LEVEL = 0.01  # display type is set tight, and the recogniser then doubts real spaces
STEP_WIDTH = 8  # pixels of a line for each of the recogniser's outputs
WIDTH_STEP = 16  # pixels: crops are padded to a multiple of this, and those of one width make a batch


def _session(part: str) -> onnxruntime.InferenceSession:
    models = metadata.distribution("rapidocr").locate_file("rapidocr/models")
    return open_session(Path(str(models), f"PP-OCRv6_{part}_small.onnx"), one_shape=part == "det")


def _run(session: onnxruntime.InferenceSession, pictures: np.ndarray) -> np.ndarray:
    return session.run(None, {"x": pictures.transpose(0, 3, 1, 2).astype(np.float32) / 127.5 - 1})[0]


class PPOCRDetector:
    tight = False

    def __init__(self) -> None:
        self._session = _session("det")

    def find(self, pictures: np.ndarray) -> list[Found]:
        return [_lines(likelihood) for likelihood in _run(self._session, pictures)[:, 0]]


def _lines(likelihood: np.ndarray) -> Found:
    cores = cv2.dilate((likelihood > TEXT_LEVEL).astype(np.uint8), np.ones((2, 2), np.uint8))
    boxes, scores = [], []
    for outline in cv2.findContours(cores, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(outline)
        inside = cv2.fillPoly(np.zeros((height, width), np.uint8), [outline - (x, y)], 1)
        score = cv2.mean(likelihood[y : y + height, x : x + width], inside)[0]
        if min(width, height) >= MIN_CORE_PIXELS and score >= MIN_LINE_SCORE:
            core = around(outline[:, 0])
            boxes.append(grown(core, UNCLIP * width_of(core) / (2 * (width_of(core) + height_of(core)))))
            scores.append(score)
    return Found(np.reshape(boxes, (-1, 4, 2)), np.array(scores))


class PPOCRRecogniser:
    def __init__(self) -> None:
        self._session = _session("rec")
        self._alphabet = ["", *self._session.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]

    def read(self, crops: Sequence[np.ndarray]) -> list[Reading]:
        # It was trained on lines padded with mid-grey, and misreads a lone letter without that.
        batches = defaultdict(list)
        for number, crop in enumerate(crops):
            batches[max(2 * CROP_HEIGHT, -(-crop.shape[1] // WIDTH_STEP) * WIDTH_STEP)].append(number)
        readings = {}
        for width, numbers in batches.items():
            padded = np.full((len(numbers), CROP_HEIGHT, width, 3), 127, np.uint8)
            for line, number in zip(padded, numbers, strict=True):
                line[:, : crops[number].shape[1]] = crops[number]
            for number, posteriors in zip(numbers, _run(self._session, padded), strict=True):
                readings[number] = self._decoded(posteriors, crops[number].shape[1])
        return [readings[number] for number in range(len(crops))]

    def _decoded(self, posteriors: np.ndarray, width: int) -> Reading:
        best = posteriors.argmax(1)
        best[(best == 0) & (posteriors[:, -1] >= SPACE_LEVEL)] = len(self._alphabet) - 1
        steps = np.flatnonzero((best != 0) & (best != np.append(0, best[:-1])))
        text = "".join(self._alphabet[symbol][0] for symbol in best[steps])
        return Reading(text, np.minimum((steps + 0.5) * STEP_WIDTH / width, 1), posteriors[steps, best[steps]])
