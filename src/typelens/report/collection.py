"""The collection: its sets, a map to browse, near-duplicates, and capitals that do not fit their font."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy.special import expit

from typelens.fonts.glyphs import read_glyphs
from typelens.fonts.split import superfamily
from typelens.fonts.tables import DUPLICATES, LEFT_OUT, LETTERS, SPLITS
from typelens.report.blocks import Artifacts, Branch, Grid, Map, Picture, Place, Section, counted, grid
from typelens.report.specimens import lettering, letters, specimen
from typelens.search.collection import misfits
from typelens.search.tables import EMBEDDINGS, MAP

SAMPLE = "HAMBURGS"
MAX_LISTED = 30  # rows with pictures
Lettering = Callable[[str, str], Picture]


def add_collection(branch: Branch, artifacts: Artifacts, catalog: pd.DataFrame, faces: pd.DataFrame) -> None:
    duplicates, places = DUPLICATES.read(artifacts["duplicates"][0]), MAP.read(artifacts["map"][0])
    odd = misfits(EMBEDDINGS.read_all(artifacts["embeddings"]))
    named = faces.set_index("face")
    # Every weight of a reissued family would repeat the same finding.
    families = np.sort([named.loc[duplicates[side], "family"] for side in ("face_a", "face_b")], axis=0)
    twins = duplicates.assign(a=families[0], b=families[1]).sort_values("overlap", ascending=False, kind="stable")
    twins = twins.assign(pairs=twins.groupby(["a", "b"])["overlap"].transform("size")).drop_duplicates(["a", "b"])
    # Copies under unrelated names come first, since nobody expects them.
    twins = twins.iloc[np.argsort(twins["a"].map(superfamily) == twins["b"].map(superfamily), kind="stable")]
    odd_faces = odd["face"].unique()
    shown = {*places["face"], *odd_faces[:MAX_LISTED], *twins[["face_a", "face_b"]][:MAX_LISTED].to_numpy().ravel()}
    pictured = faces[faces["face"].isin(shown)]
    glyphs = dict(zip(pictured["face"], read_glyphs(artifacts["glyphs"], pictured), strict=True))

    def set_in(face: str, text: str) -> Picture:
        return lettering(glyphs[face][letters(text)], named.at[face, "name"])

    _add_sets(branch, catalog, faces, duplicates)
    branch.sections += [
        Section("A map of the collection", [_map(places, named, set_in)]),
        Section("Near-duplicates", [_twins(twins, named["name"], set_in)]),
        Section("Glyphs that do not fit their font", [_misfits(odd, named["name"], glyphs)]),
    ]
    branch.metrics |= {"near_duplicates": len(duplicates), "misfit_glyphs": len(odd)}


def _add_sets(branch: Branch, catalog: pd.DataFrame, faces: pd.DataFrame, duplicates: pd.DataFrame) -> None:
    refused = catalog[catalog["status"] != "ok"]
    branch.summary.append(f"The collection has {len(faces):,} usable faces in {faces['family'].nunique():,} families.")
    branch.metrics |= {"faces": len(faces), "refused": len(refused)}
    if len(refused):
        caption = f"{counted(len(refused), 'font file or face', 'font files or faces')} could not be used."
        branch.left_out.append(grid(refused[["face", "status", "reason"]].rename(columns={"face": "font"}), caption))
    if len(dropped := _dropped_from_test(faces, duplicates)):
        caption = (
            f"{counted(len(dropped), 'test face')} left out of the test set, for nearly duplicating a training face."
        )
        branch.left_out.append(grid(dropped, caption))
    if (faces["category"] == "").all():
        branch.left_out.append("The fonts have no labels, so they are not broken down by category.")
    counts = pd.crosstab(faces["split"], faces["category"].replace("", "no label"))
    sizes = faces.groupby("split").agg(families=("family", "nunique"), faces=("face", "size"))
    table = pd.concat([sizes, counts], axis=1).loc[list(SPLITS)].reset_index(names="set")
    caption = "Faces in each set, by category. Related families stay together, so no test family was trained on."
    branch.sections.append(Section("The collection", [grid(table, caption)]))


def _dropped_from_test(faces: pd.DataFrame, duplicates: pd.DataFrame) -> pd.DataFrame:
    sides = faces.set_index("face")["split"]
    both = pd.concat([duplicates, duplicates.rename(columns={"face_a": "face_b", "face_b": "face_a"})])
    rows = both[(both["face_a"].map(sides) == LEFT_OUT) & both["face_b"].map(sides).isin(["train", "validation"])]
    rows = rows.sort_values(["face_a", "overlap"], ascending=[True, False]).drop_duplicates("face_a")
    return rows.rename(columns={"face_a": "test face", "face_b": "its twin"})


def _map(places: pd.DataFrame, named: pd.DataFrame, set_in: Lettering) -> Map:
    families = named.loc[places["face"], "family"].tolist()
    cells = [
        Place(
            named.at[row.face, "name"],
            row.face,
            set_in(row.face, "R"),
            set_in(row.face, SAMPLE),
            {int(other): families[other] for other in row.nearest},
        )
        for row in places.itertuples()
    ]
    caption = (
        f"One face each of {len(places):,} families, out of {named['family'].nunique():,}. Alike ones lie together, by "
        "the shipped encoder. Point at a letter for its name, and click it to follow the links to its nearest families."
    )
    return Map(caption, int(places["column"].max()) + 1, cells)


def _twins(twins: pd.DataFrame, names: pd.Series, set_in: Lettering) -> Grid | str:
    if twins.empty:
        return "No two families hold nearly the same capitals."
    caption = (
        f"{counted(len(twins), 'pair')} of families hold nearly the same capitals. The closest faces of "
        f"{min(len(twins), MAX_LISTED)} are shown, unrelated names first; duplicates.parquet lists all."
    )
    rows = [
        (
            names[t.face_a],
            set_in(t.face_a, "GQRS"),
            names[t.face_b],
            set_in(t.face_b, "GQRS"),
            f"{t.overlap:.1%}",
            t.pairs,
        )
        for t in twins[:MAX_LISTED].itertuples()
    ]
    return grid(pd.DataFrame(rows, columns=["face", "", "its twin", "", "ink shared", "pairs of faces"]), caption)


def _misfits(odd: pd.DataFrame, names: pd.Series, glyphs: dict[str, np.ndarray]) -> Grid | str:
    if odd.empty:
        return "The encoder finds no capital that is at odds with the rest of its font."
    rows = []
    for face, own in list(odd.groupby("face", sort=False))[:MAX_LISTED]:
        worst = own["letter"].tolist()[:3]
        others = [letter for letter in letters("HARESGOKN") if letter not in own["letter"].tolist()][: 7 - len(worst)]
        picture = specimen(glyphs[str(face)][worst + others], names[face], list(range(len(worst))), size=48)
        rows.append(
            (names[face], " ".join(LETTERS[at] for at in own["letter"]), f"{expit(own['odds'].min()):.1%}", picture)
        )
    caption = (
        f"{counted(len(odd), 'capital')} in {counted(odd['face'].nunique(), 'face')} look like another "
        f"font's to the shipped encoder. The oddest {len(rows)} faces are shown, with those capitals tinted. "
        "Some are meant to differ."
    )
    return grid(pd.DataFrame(rows, columns=["face", "letters", "chance of one font", ""]), caption)
