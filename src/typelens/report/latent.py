"""Garfinkiel's experiments: errors, the vote for unseen fonts, and the latent spaces."""

import matplotlib
import pandas as pd
from matplotlib.figure import Figure as Plot

from typelens.artifacts import unpack_squares
from typelens.latent.tables import ENCODER, ERRORS, PIXELS, SPECIMEN, TABLES
from typelens.report.blocks import Artifacts, Block, Branch, Cell, Figure, Grid, Picture, Section, figure, grid
from typelens.report.specimens import lettering

VOTER = "architecture 2"  # the one whose votes he shows
HIS_BEST = {PIXELS: 0.77, "architecture 1": 0.55, "architecture 2": 0.62, "architecture 3": 0.75}


def add_latent_spaces(branch: Branch, artifacts: Artifacts, faces: pd.DataFrame) -> None:
    if problem := ERRORS.notes(artifacts["latent_errors"][0]).get("problem"):
        branch.left_out.append(f"Garfinkiel's experiment did not run: {problem[1]}.")
        return
    errors, votes, curves, points, fonts = (table.read(artifacts[f"latent_{key}"][0]) for key, table in TABLES.items())
    named = faces.set_index("face")
    nearest = errors[(errors["test"] == "k-NN") & (errors["k"] == 3)]
    branch.metrics["latent_3nn_error"] = nearest.groupby("model")["error"].mean().to_dict()
    blocks: list[Block] = [
        _errors(errors, fonts),
        _votes(votes[votes["draw"] == 0], fonts[fonts["draw"] == 0], named["name"]),
        *([_agreement(votes, named["category"])] if named["category"].nunique() > 1 else []),
        _spaces(points),
        _curves(curves),
    ]
    branch.sections.append(Section("Garfinkiel's latent font spaces", blocks))


def _errors(errors: pd.DataFrame, fonts: pd.DataFrame) -> Grid:
    tests = errors["test"].where(errors["k"] == 0, errors["test"] + ", k=" + errors["k"].astype(str))
    draws = errors["draw"].nunique()
    cells = errors.groupby(["model", tests], sort=False)["error"].agg(
        lambda own: f"{own.mean():.2f}" + (f" ± {own.std():.2f}" if draws > 1 else "")
    )
    models = [*HIS_BEST, ENCODER]
    table = cells.unstack(fill_value="").loc[models, tests.unique()].reset_index(names="space")
    table["his best"] = [f"{HIS_BEST[model]:.2f}" if model in HIS_BEST else "" for model in models]
    learned, known = fonts["learned"].sum() // draws, fonts["known_to_encoder"].mean()
    fairness = (
        f"had seen {known:.0%} of these faces' families, which flatters it"
        if known
        else "had seen none of these families"
    )
    return grid(
        table,
        f"Share of held-out characters given to the wrong one of {learned} fonts: mean and standard deviation over "
        f"{draws} draws. Guessing gets {1 - 1 / learned:.2f}. His figures are on his own fonts. The encoder gets the "
        f"same 32 px pictures; it was trained beforehand on hundreds of families, and {fairness}.",
    )


def _votes(votes: pd.DataFrame, fonts: pd.DataFrame, names: pd.Series) -> Grid:
    pictures = dict(zip(fonts["face"], unpack_squares(fonts["pixels"], len(SPECIMEN)), strict=True))

    def labelled(face: str, note: str = "") -> Picture:
        return lettering(pictures[face], names[face] + note, captioned=True)

    rows: list[list[Cell]] = []
    for face, own in votes.groupby("face", sort=False):
        his, ours = (
            [labelled(v.choice, f" ({v.votes})") for v in own[own["model"] == m].itertuples()] for m in (VOTER, ENCODER)
        )
        rows.append([labelled(str(face)), his[0], his[1] if len(his) > 1 else "", ours[0]])
    caption = "Each unseen font of the first draw, and the learned fonts that most of its 62 characters are given to."
    return Grid(caption, ["unseen font", f"{VOTER}, first", "second", ENCODER], rows)


def _agreement(votes: pd.DataFrame, categories: pd.Series) -> Grid:
    winners = votes.drop_duplicates(["draw", "model", "face"])
    winners = winners[winners["face"].map(categories) != ""]
    agrees = (winners["face"].map(categories) == winners["choice"].map(categories)).groupby(winners["model"]).mean()
    table = agrees.map("{:.0%}".format).reindex([*HIS_BEST, ENCODER]).reset_index(name="same category")
    return grid(table, "How often an unseen font votes for a font of its own category, over all draws.")


def _spaces(points: pd.DataFrame) -> Figure:
    plot = Plot(figsize=(10, 2.4))
    for axes, model in zip(plot.subplots(1, len(HIS_BEST) + 1), [*HIS_BEST, ENCODER], strict=True):
        own = points[points["model"] == model]
        colours = matplotlib.colormaps["tab20"](pd.factorize(own["face"])[0] % 20)
        axes.scatter(own["x"], own["y"], 4, colours, linewidths=0, rasterized=True)
        axes.set(title=model, xticks=[], yticks=[])
    plot.set_dpi(160)
    return figure(plot, "Each space of the first draw, by PCA. A dot is a character, and its colour is its font.")


def _curves(curves: pd.DataFrame) -> Figure:
    plot = Plot(figsize=(10, 2.2))
    for axes, (model, own) in zip(plot.subplots(1, 3, sharey=True), curves.groupby("model"), strict=True):
        axes.plot(own["step"], own[["training", "held_out"]], label=["training", "held out"])
        axes.set(title=model, xlabel="step", ylim=(0, 1))
    plot.axes[0].set_ylabel("font error")
    plot.axes[0].legend(frameon=False)
    return figure(plot, "Errors during training, in the first draw.")
