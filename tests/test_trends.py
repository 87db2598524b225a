import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from typelens.styles.tables import MODALITIES, VECTORS
from typelens.trends.biclustering import bicluster
from typelens.trends.cooccurrence import count_cooccurrence
from typelens.trends.style_types import find_types


def cells_of(labels, k=4):
    """Co-occurrence of windows whose three vectors are one-hot at these labels. Two windows make a video."""
    windows = pd.DataFrame({"window": range(len(labels)), "video": [str(i // 2) for i in range(len(labels))]})
    types = {
        modality: find_types(VECTORS.of(enumerate(np.eye(4, dtype=np.float32)[own])), list("abcd"), k, seed=0)
        for modality, own in zip(MODALITIES, np.array(labels).T, strict=True)
    }
    return types, count_cooccurrence(types, windows)


def test_types_are_named_after_their_centres_and_ordered_by_size():
    vectors = VECTORS.of(enumerate([[0.0, 0.0, 1.0]] + [[0.4, 0.6, 0.0]] * 2))
    types = find_types(vectors, ["sans_serif", "fancy", "script"], 10, seed=0)
    assert types["name"].tolist() == ["fancy > sans serif", "script"]
    assert [list(own) for own in types["windows"]] == [[1, 2], [0]]


def test_planted_blocks_are_recovered():
    labels = [(a, b, 0) for a in range(4) for b in range(4) if a % 2 == b % 2] * 5 + [(0, 1, 0)]
    _, cells = cells_of(labels)
    blocks = bicluster(cells, 2, seed=0).query("row_modality == 'motion' and column_modality == 'font'")
    assert ((blocks["row_block"] == blocks["column_block"]) == (blocks["windows"] == 5)).all()


@given(st.lists(st.tuples(*[st.integers(0, 3)] * 3), min_size=1, max_size=20), st.integers(1, 5))
def test_any_small_collection_gives_matrices_that_count_each_window_once(labels, blocks):
    _, cells = cells_of(labels)
    matrices = bicluster(cells, blocks, seed=0).groupby(["row_modality", "column_modality"])
    assert matrices["windows"].sum().tolist() == [len(labels)] * 3
    assert matrices["expected"].sum().tolist() == pytest.approx([len(labels)] * 3)
    assert (cells["videos"] <= cells["windows"]).all() and (2 * cells["videos"] >= cells["windows"]).all()
