"""Orders each co-occurrence matrix so that its blocks show (thesis, figure 4-13)."""

import numpy as np
import pandas as pd
from sklearn.cluster import SpectralCoclustering

from typelens.trends.tables import BICLUSTERS

# Added to every cell, in windows. A few videos give a matrix in unconnected parts, whose spectrum has no order.
SMOOTHING = 0.05


def bicluster(cooccurrence: pd.DataFrame, blocks: int, seed: int) -> pd.DataFrame:
    """The same cells with their row's and column's block. Where the two are equal, the cell is in a bicluster."""
    parts = []
    for _, cells in cooccurrence.groupby(["row_modality", "column_modality"], sort=False):
        matrix = cells.pivot(index="row", columns="column", values="windows")
        if (count := min(blocks, *matrix.shape)) > 1:
            model = SpectralCoclustering(count, random_state=seed).fit(matrix.to_numpy() + SMOOTHING)
            rows, columns = model.row_labels_, model.column_labels_
        else:
            rows, columns = (np.zeros(length, int) for length in matrix.shape)
        parts.append(
            cells.assign(
                row_block=cells["row"].map(pd.Series(rows, matrix.index)),
                column_block=cells["column"].map(pd.Series(columns, matrix.columns)),
            )
        )
    return pd.concat(parts or [BICLUSTERS.of()], ignore_index=True)
