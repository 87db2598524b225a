"""Fits straight lines and quadratic curves to a closed contour, with as few points as keep it true."""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d

# Lengths are in pixels of the traced picture.
STEP = 1.5  # between the places where a segment may end
MAX_SPAN = 100  # steps in one segment
PROBES = np.sin(np.linspace(0, np.pi / 2, 13)[1:-1]) ** 2  # where along a segment its error is taken
SLACK = 0.15  # error that costs nothing, so that a wobble buys no points
POINT_COST = 0.9  # in squared error along a length
CORNER_SIZE = 5.5  # a turn within this length is a corner that the pixels have blunted
CORNER_TURN = np.radians(35)
SHARP_TURN = np.radians(52)  # over two steps
SQUARE_TURN = np.radians(5)  # a line this near to level or upright is made so
SMOOTH_TURN = np.radians(20)
MAX_SWING = 2.5  # turn times length: a curve that is turned by this at one end moves by about half a pixel
KINK_COST = 300  # for each squared radian between a line and a smooth contour at its end


@dataclass
class Segment:
    """Points and unit directions are complex numbers."""

    start: complex
    end: complex
    leaving: complex
    arriving: complex
    straight: bool

    @property
    def length(self) -> float:
        return abs(self.end - self.start)


def fit_contour(points: np.ndarray, corner: float = CORNER_SIZE) -> np.ndarray:
    """From complex points along a closed contour, to TrueType's: rows of x, y and whether the point is on the curve."""
    places, directions = _evened(points)
    parts = _cheapest_parts(places, directions)
    segments = _sharpened([_segment(places, directions, *part) for part in parts], corner)
    for before, after in zip([segments[-1], *segments], segments, strict=False):
        _join(before, after)
    rows = []
    for segment in segments:
        rows.append((segment.start.real, segment.start.imag, 1))
        ahead, behind = _reaches(segment.start, segment.leaving, segment.end, segment.arriving)
        if not segment.straight and 0 < ahead < 2 * segment.length and 0 < behind < 2 * segment.length:
            control = segment.start + ahead * segment.leaving
            rows.append((control.real, control.imag, 0))
    return np.array(rows, float)


def count_corners(points: np.ndarray) -> int:
    """Of the ink's own corners, which point outwards. A round design has sharp ones only where its strokes join."""
    directions = _evened(points)[1][:-1]
    sharp = np.angle(np.roll(directions, 1) / np.roll(directions, -1)) > SHARP_TURN
    return int((sharp & ~np.roll(sharp, 1)).sum())


def _cross(a: np.ndarray | complex, b: np.ndarray | complex) -> np.ndarray:
    return np.imag(np.conj(a) * b)


def _reaches(start, leaving, end, arriving):  # type: ignore[no-untyped-def]  # numbers or arrays
    """How far ahead of the start, and how far behind the end, their two tangents meet."""
    with np.errstate(all="ignore"):
        return np.divide([_cross(end - start, arriving), _cross(leaving, end - start)], _cross(leaving, arriving))


def _evened(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Evenly spaced places and their directions, from the sharpest turn round to it again."""
    closed = np.append(points, points[0])
    along = np.append(0, np.abs(np.diff(closed)).cumsum())
    places = np.interp(np.linspace(0, along[-1], max(8, round(along[-1] / STEP)), endpoint=False), along, closed)
    directions = np.exp(1j * np.angle(gaussian_filter1d(places, 0.8, order=1, mode="wrap")))
    first = np.abs(np.roll(directions, 1) - np.roll(directions, -1)).argmax()
    order = (first + np.arange(len(places) + 1)) % len(places)
    return places[order], directions[order]


def _cheapest_parts(places: np.ndarray, directions: np.ndarray) -> list[tuple[int, int, bool]]:
    """Dynamic programming over where segments end. A curve follows the contour's direction at both of its ends."""
    places, directions = places.astype(np.complex64), directions.astype(np.complex64)
    bends = np.abs(np.angle(np.roll(directions, 1) / np.roll(directions, -1)))
    ends = np.arange(1, len(places))[:, None]
    spans = np.minimum(np.arange(1, min(MAX_SPAN, len(places) // 2) + 1), ends)
    starts = ends - spans
    a, b = places[starts], places[ends]
    probes = places[np.rint(starts[..., None] + spans[..., None] * PROBES).astype(int)] - a[..., None]
    ahead, behind = _reaches(a, directions[starts], b, directions[ends])
    with np.errstate(all="ignore"):
        length = np.abs(b - a)
        along = probes * (np.conj(b - a) / length)[..., None]
        line_errors = np.abs(along - np.clip(along.real, 0, length[..., None]))
        curve_errors = _from_parabola(probes, (ahead * directions[starts])[..., None], (b - a)[..., None])
        errors = [(np.maximum(own - SLACK, 0) ** 2).mean(2) * spans * STEP for own in (line_errors, curve_errors)]
        errors[1][~((np.minimum(ahead, behind) > 0.15 * length) & (ahead + behind < 1.5 * length))] = np.inf
        for at in (starts, ends):
            kink = np.abs(np.angle(directions[at] / (b - a)))
            errors[0] += np.minimum(KINK_COST * kink**2, POINT_COST) * (bends[at] < SMOOTH_TURN)
            errors[1] += POINT_COST * (bends[at] > CORNER_TURN) * (length > CORNER_SIZE)  # it would bulge
    costs = np.nan_to_num(np.stack(errors, 1), nan=1e9, posinf=1e9) + POINT_COST * np.array([[1], [1.5]])
    totals, choices = np.zeros(len(places)), []
    for end in range(1, len(places)):
        options = costs[end - 1] + totals[starts[end - 1]]
        choices.append(divmod(int(options.argmin()), options.shape[1]))
        totals[end] = options[choices[-1]]
    parts, end = [], len(places) - 1
    while end:
        kind, span = choices[end - 1]
        parts.append((start := int(starts[end - 1, span]), end, kind == 0))
        end = start
    return parts[::-1]


def _from_parabola(points: np.ndarray, control: np.ndarray, end: np.ndarray) -> np.ndarray:
    """Distance from the quadratic curve that starts at 0, to first order: its implicit form over its gradient."""
    area = _cross(control, end)
    middle, last = _cross(points, end) / area, _cross(control, points) / area
    first = 1 - middle - last
    gradient = ((2 * middle + 4 * last) * end - 4 * (last - first) * control) / area
    return np.abs(middle**2 - 4 * first * last) / np.abs(gradient)


def _segment(places: np.ndarray, directions: np.ndarray, start: int, end: int, straight: bool) -> Segment:
    a, b = places[start], places[end]
    if not straight:
        return Segment(a, b, directions[start], directions[end], False)
    inner = places[start + 1 : end] if end - start > 4 else places[start : end + 1]
    centre, chord = inner.mean(), np.angle(b - a)
    angle = chord + np.angle((((inner - centre) * np.exp(-1j * chord)) ** 2).sum()) / 2  # least squares
    square = round(angle / (np.pi / 2)) * np.pi / 2
    if abs(angle - square) < min(SQUARE_TURN, 1.2 / max(abs(b - a), 1)):
        angle = square
    direction = np.exp(1j * angle)
    a, b = (centre + direction * ((point - centre) / direction).real for point in (a, b))
    return Segment(a, b, direction, direction, True)


def _sharpened(segments: list[Segment], corner: float) -> list[Segment]:
    """Without the short segments that round a corner: their neighbours are extended to meet."""
    kept = list(segments)
    for short in sorted(segments, key=lambda segment: segment.length):
        at = next(place for place, segment in enumerate(kept) if segment is short)
        before, after = kept[at - 1], kept[(at + 1) % len(kept)]
        if len(kept) <= 4 or short.length > min(corner, before.length, after.length):
            continue
        reaches = _reaches(before.end, before.arriving, after.start, after.leaving)
        if abs(np.angle(after.leaving / before.arriving)) > CORNER_TURN and all(
            -1 < r < corner * 0.75 for r in reaches
        ):
            before.end = after.start = before.end + reaches[0] * before.arriving
            del kept[at]
    return kept


def _join(before: Segment, after: Segment) -> None:
    """Two segments share one point. A line keeps its course, and a curve that runs into it takes its direction."""
    turn = abs(np.angle(after.leaving / before.arriving))
    reaches = _reaches(before.end, before.arriving, after.start, after.leaving)
    if turn > SMOOTH_TURN and np.abs(reaches).max() < STEP:
        point = before.end + reaches[0] * before.arriving
    else:
        pulls = [segment.length + 1 if segment.straight else 1e-3 for segment in (before, after)]
        point = np.average([before.end, after.start], weights=np.square(pulls))
    before.end = after.start = point
    if turn <= SMOOTH_TURN and turn * (after if before.straight else before).length < MAX_SWING:
        before.arriving = after.leaving = before.arriving if before.straight else after.leaving
