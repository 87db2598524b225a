"""The thesis's Table A.1: how right the boxes are after matching, tracking and interpolation."""

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from typelens.boxes import boxes_of, iou
from typelens.tracking.spelling import key
from typelens.tracking.tables import COUNTS
from typelens.tracking.truth import UNKNOWN

STEPS = ("matching", "+ tracking", "+ interpolation")
MIN_IOU = 0.5


def count_boxes(found: pd.DataFrame, truth: pd.DataFrame, annotated: np.ndarray | None) -> tuple[int, int, int]:
    """As COUNTS. A box is right if it is of the true word and overlaps its box by an IoU over 0.5.

    A true box that is marked `ignore` counts neither way, and nor does what was found for it.
    """
    found = found.dropna(subset="x1")
    found = found if annotated is None else found[found["frame"].isin(annotated)]
    given, real, ignored = boxes_of(found), boxes_of(truth), truth["ignore"].to_numpy(bool)
    indices, true_indices = found["word_index"].to_numpy(), truth["word_index"].to_numpy()
    keys, true_keys = (rows["word"].map(key).to_numpy(object) for rows in (found, truth))
    right, excused, rows_in = 0, 0, found.groupby("frame").indices
    for frame, own in truth.groupby("frame").indices.items():
        rows = rows_in.get(frame, np.empty(0, int))
        numbered, overlaps = true_indices[own, None] != UNKNOWN, iou(real[own], given[rows])
        spelled = (true_keys[own, None] == keys[rows]) | (true_keys[own, None] == "")
        same = np.where(numbered, true_indices[own, None] == indices[rows], spelled)
        fits = same & np.where(ignored[own, None], numbered | (overlaps > 0), overlaps > MIN_IOU)
        true_rows, found_rows = linear_sum_assignment(fits * (2 - ignored[own, None]), maximize=True)
        paired = own[true_rows[fits[true_rows, found_rows]]]
        right, excused = right + int((~ignored[paired]).sum()), excused + int(ignored[paired].sum())
    return right, len(found) - right - excused, int((~ignored).sum()) - right


def table_a1(scores: pd.DataFrame) -> pd.DataFrame:
    """Sums the videos' counts for each step."""
    table = scores.groupby("step", sort=False, as_index=False)[COUNTS].sum()
    right, wrong, missed = (table[name] for name in COUNTS)
    precision, recall = right / (right + wrong).clip(lower=1), right / (right + missed).clip(lower=1)
    return table.assign(precision=precision, recall=recall, f=2 * right / (2 * right + wrong + missed).clip(lower=1))
