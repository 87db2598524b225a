"""PP-OCRv6-small, run from the ONNX files in the rapidocr package."""

from importlib import metadata

import cv2
import numpy as np
import onnxruntime

from typelens.tracking.boxes import cut_out
from typelens.tracking.ocr import Reading

STRIDE = 32  # the detector's sides must be multiples of this
TEXT_LEVEL = 0.3  # probability from which a pixel belongs to a line's core
MIN_LINE_SCORE = 0.5
MIN_CORE_PIXELS = 3
UNCLIP = 1.2  # the detector marks a core shrunk by about this × area / perimeter
MAX_LINES = 100  # the largest in a frame; a page of credits holds no lyrics
LINE_HEIGHT = 48  # pixels, fixed by the recogniser
SPACE_LEVEL = 0.01  # display type is set tight, and the recogniser then doubts real spaces
STEP_WIDTH = 8  # pixels of a line for each of the recogniser's outputs


def _session(part: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # reading two frames at once gains more than two threads on one
    path = metadata.distribution("rapidocr").locate_file(f"rapidocr/models/PP-OCRv6_{part}_small.onnx")
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


def _run(session: onnxruntime.InferenceSession, picture: np.ndarray) -> np.ndarray:
    return session.run(None, {"x": picture.transpose(2, 0, 1)[None].astype(np.float32) / 127.5 - 1})[0][0]


class PPOCRDetector:
    def __init__(self, size: int) -> None:
        self._session, self._size = _session("det"), size

    def find(self, picture: np.ndarray) -> list[np.ndarray]:
        full = np.array(picture.shape[1::-1])
        size = np.maximum(np.round(full * self._size / full.max() / STRIDE), 1).astype(int) * STRIDE
        likelihood = _run(self._session, cv2.resize(picture, size.tolist(), interpolation=cv2.INTER_AREA))[0]
        cores = cv2.dilate((likelihood > TEXT_LEVEL).astype(np.uint8), np.ones((2, 2), np.uint8))
        outlines = cv2.findContours(cores, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        boxes = []
        for outline in sorted(outlines, key=cv2.contourArea, reverse=True)[:MAX_LINES]:
            x, y, width, height = cv2.boundingRect(outline)
            inside = cv2.fillPoly(np.zeros((height, width), np.uint8), [outline - (x, y)], 1)
            score = cv2.mean(likelihood[y : y + height, x : x + width], inside)[0]
            if min(width, height) >= MIN_CORE_PIXELS and score >= MIN_LINE_SCORE:
                boxes.append(_line_box((outline[:, 0] * full / size).astype(np.float32)))
        return boxes


def _line_box(core: np.ndarray) -> np.ndarray:
    centre, (width, height), angle = cv2.minAreaRect(core)
    margin = UNCLIP * width * height / (2 * (width + height))
    corners = cv2.boxPoints((centre, (width + 2 * margin, height + 2 * margin), angle)).astype(np.float64)
    top_edges = np.roll(corners, -1, axis=0) - corners
    return np.roll(corners, -np.argmax(top_edges[:, 0] / np.linalg.norm(top_edges, axis=1)), axis=0)


class PPOCRRecogniser:
    def __init__(self) -> None:
        self._session = _session("rec")
        self._alphabet = ["", *self._session.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]

    def read(self, picture: np.ndarray, box: np.ndarray) -> Reading:
        line = cut_out(picture, box, LINE_HEIGHT)
        width = line.shape[1]
        # It was trained on lines padded with mid-grey, and misreads a lone letter without that.
        padded = np.pad(line, ((0, 0), (0, max(0, 2 * LINE_HEIGHT - width)), (0, 0)), constant_values=127)
        posteriors = _run(self._session, padded)
        best = posteriors.argmax(1)
        best[(best == 0) & (posteriors[:, -1] >= SPACE_LEVEL)] = len(self._alphabet) - 1
        steps = np.flatnonzero((best != 0) & (best != np.append(0, best[:-1])))
        text = "".join(self._alphabet[symbol][0] for symbol in best[steps])
        return Reading(text, np.minimum((steps + 0.5) * STEP_WIDTH / width, 1), posteriors[steps, best[steps]])
