"""The report's sections on which links are real, and on how well they foretell a video."""

import pandas as pd
from scipy.stats import binomtest

from typelens.report.blocks import Artifacts, Block, Branch, Claim, Section, counted, grid
from typelens.report.moments import Moments
from typelens.trends.examples import MAX_FINDINGS, OF_A_FINDING
from typelens.trends.tables import FINDINGS, LINKS, TRIALS
from typelens.trends.verdicts import verdict

IN_SUMMARY = 5
MAX_LINKS = 10


def add_findings(branch: Branch, artifacts: Artifacts, moments: Moments) -> None:
    links, settings = LINKS.read(artifacts["links"][0]), LINKS.notes(artifacts["links"][0])
    findings = FINDINGS.read(artifacts["findings"][0])
    branch.metrics |= {"linked_pairs": int((links["status"] == "linked").sum()), "findings": len(findings)}
    if (links["status"] == "few_videos").all():
        too_few = (
            f"There are too few videos to test for trends, so nothing is claimed: a test needs "
            f"{settings['min_videos']} with two modalities, and there are {links['videos'].max()}."
        )
        branch.summary.append(too_few)
        branch.sections.append(Section("Findings", [too_few]))
        return
    verdicts = [verdict(link["row_modality"], link["column_modality"], link) for _, link in links.iterrows()]
    if len(findings) == 0 and (links["status"] == "linked").any():
        verdicts.append("No single pairing of styles stands out enough to be named.")
    branch.summary += [" ".join(verdicts), *findings["sentence"].head(IN_SUMMARY)]
    blocks: list[Block] = [" ".join(verdicts)]
    for number, found in enumerate(findings.itertuples(), 1):
        pictured = OF_A_FINDING * (number <= MAX_FINDINGS)
        seen = [moments.link(w, ("frames",) * (i < pictured)) for i, w in enumerate(found.windows[:MAX_LINKS])]
        blocks.append(Claim(f"Finding {number}.", found.sentence, tuple(seen)))
    blocks.append(
        f"Each tested pair was set against {settings['permutations']:,} shuffles of whole videos, corrected for "
        f"the number of matrices and cells: with no link at all, the chance of any finding is {settings['alpha']:.0%}. "
        "Every video weighs the same. Intervals resample whole videos, and do not allow for the choice of the "
        "strongest cells. Videos by one maker count as separate evidence, and a link says nothing of its cause."
    )
    branch.sections.append(Section("Findings", blocks))


def add_suggestion_scores(branch: Branch, artifacts: Artifacts) -> None:
    trials, needed = TRIALS.read(artifacts["trials"][0]), LINKS.notes(artifacts["links"][0])["min_videos"]
    statuses = LINKS.read(artifacts["links"][0]).query("column_modality == 'music'").set_index("row_modality")["status"]
    rows, metrics = [], {}
    for modality, own in trials.groupby("modality"):
        if len(own) < needed:
            continue
        commonest = own["own"].mode()[0]
        ours, always = own["suggested"] == own["own"], own["own"] == commonest
        wins, losses = int((ours & ~always).sum()), int((always & ~ours).sum())
        metrics[modality] = {"suggested": round(ours.mean(), 4), "commonest": round(always.mean(), 4)}
        rows.append(
            {
                "style": modality,
                "videos": len(own),
                "suggestion right": f"{ours.mean():.0%}",
                "most common style right": f"{always.mean():.0%} ({commonest})",
                "p": f"{binomtest(wins, wins + losses).pvalue if wins + losses else 1:.2g}",
                "no answer": counted(int((own["suggested"] == "").sum()), "video"),
                "offered": "yes" if statuses[modality] == "linked" else "no: no link was found",
            }
        )
    caption = (
        "Each video is left out in turn, and the others suggest a style for its music, as the suggest command does. A "
        "suggestion is right if it is the video's own strongest style; no answer counts as wrong. p is of a sign test "
        "against always suggesting the most common style."
    )
    if rows:
        branch.metrics["suggestions"] = metrics
    too_few = f"Suggestions need {needed} videos with music, so none is made or scored."
    branch.sections.append(Section("Suggestions", [grid(pd.DataFrame(rows), caption) if rows else too_few]))
