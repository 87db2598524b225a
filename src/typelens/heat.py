"""How attention is drawn over ink, in the report and by `explain`."""

import matplotlib
import numpy as np


def heat_colours(ink: np.ndarray, heat: np.ndarray) -> np.ndarray:
    """RGB from 0 to 255, for two arrays from 0 to 1: pale yellow to red, darkened where there is ink."""
    return 255 * matplotlib.colormaps["YlOrRd"](heat)[..., :3] * (1 - 0.45 * ink[..., None])
