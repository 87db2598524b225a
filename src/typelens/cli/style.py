import logging
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
from joblib import cpu_count

from typelens.errors import InputError
from typelens.export import check_destination, export
from typelens.layout import SHIPPED_ESTIMATOR
from typelens.media.pictures import read_picture
from typelens.progress import progress
from typelens.styles.estimator import FontEstimator
from typelens.styles.tables import FONT_CLASSES

log = logging.getLogger(__name__)


def main(arguments: Namespace) -> int:
    """In a batch, a bad picture keeps its row, with no values."""
    check_destination(arguments.out)
    model, images = FontEstimator(SHIPPED_ESTIMATOR), arguments.images

    def likelihoods(image: str) -> np.ndarray:
        try:
            return model.estimate([read_picture(Path(image))])[0]
        except InputError as error:
            if len(images) == 1:
                raise
            log.warning("%s", error)
            return np.full(len(FONT_CLASSES), np.nan, np.float32)

    with ThreadPoolExecutor(cpu_count()) as pool:
        values = np.array(list(progress(pool.map(likelihoods, images), "estimating", len(images))))
    export(pd.DataFrame({"image": images} | dict(zip(FONT_CLASSES, values.T, strict=True))), arguments.out)
    return int(np.isnan(values).all())
