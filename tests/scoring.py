"""Tracks against ground truth, and tracks from made-up detections."""

import numpy as np

from typelens.boxes import boxes_of, height_of
from typelens.config.schema import Config
from typelens.media.jpeg import as_jpeg
from typelens.tracking.candidates import word_candidates
from typelens.tracking.following import follow_words
from typelens.tracking.interpolation import interpolate_tracks
from typelens.tracking.lyrics import sung_words
from typelens.tracking.matching import match_lyrics
from typelens.tracking.tables import DETECTIONS, FRAMES, READINGS

EVERY_THIRD = FRAMES.of((n, n / 24, n % 3 == 0, n % 3 == 0) for n in range(720))
BOX = np.array([[0, 0], [80, 0], [80, 40], [0, 40]])
BLANK_CROP = as_jpeg(np.zeros((64, 118, 3), np.uint8))


def f_measure(tracks, truth):
    """A box is right if it has the true word and every corner within a third of the word's height."""
    both = truth.reset_index(drop=True).reset_index().merge(tracks.reset_index(), on=["frame", "word_index"])
    real, found = boxes_of(truth)[both["index_x"]], boxes_of(tracks)[both["index_y"]]
    right = (np.linalg.norm(real - found, axis=2).max(1) < height_of(real) / 3).sum()
    return 2 * right / (len(truth) + len(tracks))


def scan_of(shown, detectors=None):
    """A run for each (text, first frame, last frame, x at frame 0, x a frame). One without text was not read."""
    detections, readings = [], []
    for run, (text, first, last, x, speed) in enumerate(shown):
        for n in range(0, 720, 3):
            if first <= n <= last:
                box = BOX + np.array([x + speed * n, 0])
                detections.append((n, n / 24, run, detectors[run] if detectors else 0, 0.8, *box.ravel()))
        if text:
            fences = np.linspace(0, 1, len(text) + 1)
            letters = np.column_stack(np.broadcast_arrays(fences[:-1], 0, fences[1:], 1)).ravel()
            readings.append((run, text, 0, letters, 1.0, BLANK_CROP))
    return DETECTIONS.of(detections), READINGS.of(readings)


def sight(text, shown):
    """The matches and the sightings."""
    lyrics = sung_words(text)
    candidates = word_candidates(lyrics.words, *scan_of(shown))
    matches = match_lyrics(lyrics, candidates, EVERY_THIRD, Config().matching)
    return matches, follow_words(matches, candidates, EVERY_THIRD, Config().tracking)


def follow(text, shown):
    return interpolate_tracks(sight(text, shown)[1], EVERY_THIRD)


def spans(tracks):
    return {word: (own.min(), own.max()) for word, own in tracks.groupby("word_index")["frame"]}
