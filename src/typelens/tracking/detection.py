"""Lyric word candidate detection (thesis, A.1). It knows nothing of the lyrics."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import cv2
import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from typelens.config.schema import Detection
from typelens.media.video import open_video
from typelens.progress import progress
from typelens.tracking.boxes import cut_out, grown, height_of, width_of
from typelens.tracking.ink import fit_words
from typelens.tracking.ocr import Detector, Reading, Recogniser
from typelens.tracking.ppocr import PPOCRDetector, PPOCRRecogniser
from typelens.tracking.spelling import WORD, key
from typelens.tracking.tables import DETECTIONS

DETECTORS: dict[str, Callable[[int], Detector]] = {"ppocr": PPOCRDetector}
RECOGNISERS: dict[str, Callable[[], Recogniser]] = {"ppocr": PPOCRRecogniser}

DETAIL = 2  # words are cut from a picture this many times as large as the detector's
SURE = 0.9  # a level reading this likely is not tried in other directions
TALL = 1.5  # height over width from which a box may be upright text, however well it reads level
MIN_SCORE = 0.3
CROP_SECONDS = 0.5  # between two kept pictures of the same text
CROP_HEIGHT = 64  # pixels
CROP_MARGIN = 0.1  # word heights


@dataclass(frozen=True)
class Candidate:
    text: str
    score: float
    box: np.ndarray


def detect_words(path: Path, frames: pd.DataFrame, settings: Detection, threads: int = 1) -> pd.DataFrame:
    """The words of every sampled frame, in display pixels. Some rows keep a JPEG of their word."""
    if frames.empty:
        return DETECTIONS.of()
    detector, recogniser = DETECTORS[settings.detector](settings.size), RECOGNISERS[settings.recogniser]()

    def read(picture: np.ndarray, scale: np.ndarray) -> tuple[np.ndarray, np.ndarray, list[Candidate]]:
        return picture, scale, list(read_words(picture, detector, recogniser))

    pictures = _chosen_pictures(path, frames["read"], DETAIL * settings.size)
    pool = Parallel(threads, backend="threading", return_as="generator", batch_size=1)
    readings = pool(delayed(read)(*chosen) for chosen in pictures)
    # A frame that is read stands for itself and for the unchanged samples after it.
    samples = frames[frames["sampled"]]
    stretches = progress(samples.groupby(samples["read"].cumsum()), f"reading {path.name}")
    rows = []
    cropped_at: dict[str, float] = {}
    for (_, stretch), (picture, scale, words) in zip(stretches, readings, strict=True):
        for frame, time in zip(stretch["frame"], stretch["time"], strict=True):
            due = {word.text for word in words if time >= cropped_at.get(word.text, -np.inf) + CROP_SECONDS}
            cropped_at |= dict.fromkeys(due, time)
            for word in words:
                crop = _jpeg(picture, word.box) if word.text in due else None
                rows.append((frame, time, word.text, word.score, *(word.box * scale).ravel(), crop))
    return DETECTIONS.of(rows)


def _chosen_pictures(path: Path, chosen: pd.Series, longer_side: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Each with the display pixels that one of its own stands for, across and down."""
    with open_video(path) as video:
        for _, frame in compress(video.frames(), chosen):
            picture = video.picture(frame, longer_side)
            yield picture, np.divide(video.display_size(frame), picture.shape[1::-1])


def read_words(picture: np.ndarray, detector: Detector, recogniser: Recogniser) -> Iterator[Candidate]:
    for found in detector.find(picture):
        line, reading = _read_any_way_up(picture, found, recogniser)
        words = [word for word in WORD.finditer(reading.text) if key(word[0])]
        if not words:
            continue
        spans = [(reading.places[word.start()], reading.places[word.end() - 1]) for word in words]
        for word, box in zip(words, fit_words(picture, line, spans), strict=True):
            if (score := float(reading.scores[word.start() : word.end()].mean())) >= MIN_SCORE and width_of(box) > 1:
                yield Candidate(word[0], score, box)


def _read_any_way_up(picture: np.ndarray, box: np.ndarray, recogniser: Recogniser) -> tuple[np.ndarray, Reading]:
    level = recogniser.read(picture, box)
    shape = height_of(box) / width_of(box)
    if level.text and level.scores.mean() >= SURE and shape < TALL:
        return box, level
    turns = [2] if shape < 1 / TALL else [1, 3, 2]
    others = [(turned, recogniser.read(picture, turned)) for turned in (np.roll(box, turn, axis=0) for turn in turns)]
    return max([(box, level), *others], key=lambda tried: _evidence(tried[1]) + (0.5 if tried[0] is box else 0))


def _evidence(reading: Reading) -> float:
    """About the number of characters read with confidence."""
    return float((2 * reading.scores - 1)[np.array([c.isalnum() for c in reading.text], bool)].sum())


def _jpeg(picture: np.ndarray, box: np.ndarray) -> bytes:
    crop = cut_out(picture, grown(box, CROP_MARGIN), CROP_HEIGHT)
    return cv2.imencode(".jpg", crop, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()
