"""Tracing ink into TrueType curves."""

import cv2
import numpy as np
import pytest
from fontTools.pens.areaPen import AreaPen
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from inputs import alphabets

from typelens.complete.assembly import shape_of
from typelens.complete.outlines import bounds_of, flattened, traced


def filled(outline, size, zoom=8):
    """`traced` pads by 3 pixels, and its y points up."""
    polygons = [np.rint((flattened(contour) * [1, -1] - 2.5) * zoom - 0.5).astype(np.int32) for contour in outline]
    large = cv2.fillPoly(np.zeros((size * zoom,) * 2, np.float32), polygons, 1)
    return cv2.resize(large, (size, size), interpolation=cv2.INTER_AREA)


def overlap(a, b):
    return np.minimum(a, b).sum() / np.maximum(a, b).sum()


@pytest.mark.parametrize("stem", ["Lato-Regular", "Arvo-Regular", "Cardo-Regular", "Lobster-Regular"])
def test_real_letters_come_back_with_few_points(stem):
    inks = alphabets(128, stem)[0] / 255
    outlines = [traced(ink) for ink in inks]
    assert min(overlap(filled(outline, 128), ink) for outline, ink in zip(outlines, inks, strict=True)) > 0.93
    assert np.median([sum(map(len, outline)) for outline in outlines]) < 60


@given(st.integers(12, 100), st.integers(12, 100))
def test_a_rectangle_is_four_corners(width, height):
    (contour,) = traced(np.ones((height, width)))
    assert contour[:, 2].tolist() == [1] * 4
    assert np.ptp(contour[:, :2], axis=0) == pytest.approx([width, height], abs=0.3)


def test_a_ring_is_smooth_and_runs_as_truetype_asks():
    radius = np.hypot(*(np.indices((128, 128)) - 63.5))
    outline = traced(np.clip(np.minimum(60.5 - radius, radius - 39.5), 0, 1))
    for contour in outline:
        steps = np.diff(contour[:, 0] + 1j * contour[:, 1], append=complex(*contour[0, :2]))
        assert np.abs(np.angle(steps / np.roll(steps, 1))[contour[:, 2] == 1]).max() < 0.02
    shape_of([contour * [10, 10, 1] for contour in outline]).draw(pen := AreaPen(), None)
    assert pen.value == pytest.approx(-np.pi * (600**2 - 400**2), rel=0.02)  # clockwise


@given(arrays(bool, (8, 8)).filter(np.any), st.sampled_from([cv2.INTER_NEAREST, cv2.INTER_CUBIC]))
def test_any_blots_keep_their_shape(cells, method):
    ink = np.float32(cv2.resize(np.float32(cells), (96, 96), interpolation=method) > 0.5)
    outline = traced(ink)
    assert np.isfinite(bounds_of(outline)).all()
    assert overlap(filled(outline, 96), ink) > 0.8
