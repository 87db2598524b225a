"""Garfinkiel's tests (his section 4), over several draws, with our encoder's style space beside his."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.neighbors import KNeighborsClassifier, NeighborhoodComponentsAnalysis

from typelens.config.schema import Garfinkiel
from typelens.encoder.model import FontEncoder, styles
from typelens.latent.characters import CHARACTERS, Draw, draw_fonts
from typelens.latent.networks import ARCHITECTURES, train_network
from typelens.latent.tables import ENCODER, PIXELS, SPECIMEN, TABLES
from typelens.progress import progress
from typelens.training import Run

NEIGHBOURS = (1, 3, 5)
NCA_ITERATIONS = 20


def run_garfinkiel(
    folder: Path, faces: pd.DataFrame, encoder: FontEncoder, settings: Garfinkiel, seed: int
) -> dict[str, pd.DataFrame]:
    """By the keys of TABLES. Curves and points are kept for the first draw alone."""
    rows: dict[str, list[tuple[Any, ...]]] = defaultdict(list)
    for number in progress(range(settings.draws), "Garfinkiel's draws"):
        rng = np.random.default_rng([seed, number])
        draw = draw_fonts(folder, faces, settings, rng)
        for table, row in _one_draw(draw, encoder, settings, Run(int(rng.integers(2**32)))):
            if number == 0 or table not in ("curves", "points"):
                rows[table].append((number, *row))
    return {name: table.of(rows[name]) for name, table in TABLES.items()}


def _one_draw(
    draw: Draw, encoder: FontEncoder, settings: Garfinkiel, run: Run
) -> Iterator[tuple[str, tuple[Any, ...]]]:
    learned, names = settings.fonts, draw.faces["face"].tolist()
    for number, (face, pictures) in enumerate(zip(draw.faces.itertuples(), draw.pictures, strict=True)):
        specimen = pictures[[CHARACTERS.index(character) for character in SPECIMEN]]
        yield "fonts", (face.face, number < learned, face.family in encoder.families, bytes(specimen))
    shape = *draw.pictures.shape[:2], -1
    spaces = {PIXELS: draw.pictures.reshape(shape) / 255}
    choices = {}
    for name, nodes in ARCHITECTURES.items():
        model, curve = train_network(nodes, draw, settings, run)
        spaces[name], choices[name] = model.read(draw.pictures)
        wrong = choices[name][:learned] != np.arange(learned)[:, None]
        yield "errors", (name, "network", 0, wrong[draw.held_out].mean())
        yield from (("curves", (name, *row)) for row in curve.itertuples(index=False))
    spaces[ENCODER] = styles(encoder.encode(draw.pictures)).reshape(shape)
    for name, space in spaces.items():
        yield from (
            ("errors", (name, *row)) for row in neighbour_errors(space[:learned], draw.held_out, name != PIXELS)
        )
        if name not in choices:  # a space with no font output votes by each character's nearest neighbour
            nearest = KNeighborsClassifier(1).fit(space[:learned][~draw.held_out], np.nonzero(~draw.held_out)[0])
            choices[name] = nearest.predict(np.concatenate(space)).reshape(shape[:2])
        for face, chosen in zip(names[learned:], choices[name][learned:], strict=True):
            yield from (("votes", (name, face, names[font], votes)) for font, votes in Counter(chosen).most_common())
        points = PCA(2, random_state=0).fit_transform(np.concatenate(space[:learned]))
        yield from (("points", (name, names[at // shape[1]], *point)) for at, point in enumerate(points))


def neighbour_errors(space: np.ndarray, held_out: np.ndarray, with_nca: bool) -> Iterator[tuple[str, int, float]]:
    """(test, k, error) in naming the font of each held-out character. `space` is (font, character, dimension)."""
    known, fonts, asked, truth = space[~held_out], np.nonzero(~held_out)[0], space[held_out], np.nonzero(held_out)[0]
    tests = {"k-NN": (known, asked)}
    if with_nca:
        nca = NeighborhoodComponentsAnalysis(max_iter=NCA_ITERATIONS, init="identity").fit(known, fonts)
        tests["NCA"] = nca.transform(known), nca.transform(asked)
    for test, (examples, queries) in tests.items():
        for k in NEIGHBOURS:
            # Weighing by distance settles the ties that are usual among 21 fonts.
            classifier = KNeighborsClassifier(k, weights="distance").fit(examples, fonts)
            yield test, k, 1 - classifier.score(queries, truth)
