import logging
from argparse import Namespace
from pathlib import Path

import pandas as pd

from typelens.errors import InputError
from typelens.export import check_destination, export
from typelens.layout import SHIPPED_ESTIMATOR
from typelens.media.pictures import read_word_picture
from typelens.styles.estimator import estimate, load_estimator
from typelens.styles.tables import FONT_CLASSES

log = logging.getLogger(__name__)


def main(arguments: Namespace) -> int:
    """In a batch, a bad picture keeps its row, with no values."""
    check_destination(arguments.out)
    model, rows = load_estimator(SHIPPED_ESTIMATOR), []
    for image in arguments.images:
        try:
            likelihoods = estimate(model, [read_word_picture(Path(image))])[0]
            rows.append({"image": image, **dict(zip(FONT_CLASSES, likelihoods, strict=True))})
        except InputError as error:
            if len(arguments.images) == 1:
                raise
            log.warning("%s", error)
            rows.append({"image": image})
    table = pd.DataFrame(rows, columns=["image", *FONT_CLASSES])
    export(table, arguments.out)
    return int(table[list(FONT_CLASSES)].isna().all(axis=None))
