"""The report's video branch: what was tracked, and the representative motions."""

import textwrap
from pathlib import Path, PurePath

import numpy as np
import pandas as pd
from matplotlib.figure import Figure as Plot

from typelens.clock import minutes_and_seconds
from typelens.report.blocks import Artifacts, Branch, Cell, Figure, Grid, Link, Section, counted, figure, grid
from typelens.report.findings import add_findings, add_suggestion_scores
from typelens.report.matrices import add_matrices
from typelens.report.moments import Moments, word_picture
from typelens.report.style_types import add_types
from typelens.report.taggrams import add_taggrams
from typelens.report.video_pages import MAX_WORDS, video_page, word_timeline
from typelens.styles.motions import kind_of
from typelens.styles.tables import FONT_CLASSES, MOTIONS, MUSIC_TAGS, TAGGRAM, WINDOWS, WORD_FONTS
from typelens.tracking.tables import SIGHTINGS, TABLE_A1, VIDEOS

SHOWN_TAGS = 3
THESIS_F = (0.0183, 0.8022, 0.8)  # after each step, in its Table A.1
MISSED_LETTERS = 400


def video_branch(artifacts: Artifacts, window_seconds: float, folder: PurePath) -> Branch:
    branch = Branch("Lyric videos")
    videos, windows = VIDEOS.read(artifacts["coverage"][0]), WINDOWS.read(artifacts["windows"][0])
    videos["no_music"] = [TAGGRAM.notes(path).get("problem", ["", ""])[1] for path in artifacts["taggrams"]]
    kept = windows[windows["status"] == "ok"]
    videos["windows"] = videos["video"].map(kept["video"].value_counts()).fillna(0).astype(int)
    used = videos[videos["status"] == "ok"]
    found, words = int(used["found"].sum()), int(used["words"].sum())
    branch.summary.append(
        f"{len(used)} of {counted(len(videos), 'video')} could be tracked, "
        f"with {found:,} of their {words:,} lyric words. "
        f"The trends rest on {counted(len(kept), 'window')} from {counted(kept['video'].nunique(), 'video')}."
    )
    branch.metrics |= {"videos": len(used), "words": words, "words_found": found, "windows": len(kept)}
    _add_left_out(branch, videos, len(windows) - len(kept), window_seconds)
    moments = Moments(artifacts["examples"][0], videos, windows, folder)
    add_findings(branch, artifacts, moments)
    if len(seen := videos[videos["found"] > 0]):
        paged = _add_pages(branch, artifacts, seen, moments)
        rows = [_describe(video, artifacts, video["video"] in paged) for _, video in seen.iterrows()]
        caption = (
            "Each video, with one of its words, its likeliest font class and its strongest music tags. "
            "A name leads to the video's word timeline."
        )
        branch.sections.append(Section("Word tracking", [grid(pd.DataFrame(rows), caption), *_never_found(used)]))
    _add_accuracy(branch, artifacts["table_a1"][0])
    if len(motions := MOTIONS.read(artifacts["motions"][0])):
        branch.sections.append(Section("Representative word motions", [_motion_plots(motions)]))
    add_taggrams(branch, artifacts, used)
    add_matrices(branch, artifacts, add_types(branch, artifacts, moments), moments)
    add_suggestion_scores(branch, artifacts)
    return branch


def _add_left_out(branch: Branch, videos: pd.DataFrame, dropped: int, window_seconds: float) -> None:
    rows = []
    for video in videos.itertuples():
        remarks = {
            "Only a part of the file decodes.": video.partial,
            "No window has enough words, so it is not in the trends.": video.windows == 0,
            f"Shorter than {window_seconds:g} s, so it is one short window.": video.windows
            and video.duration < window_seconds,
            f"No music: {video.no_music}.": video.no_music,
        }
        if video.status != "ok":
            rows.append((video.file, video.status, f"Left out: {video.reason}"))
        elif any(remarks.values()):
            rows.append((video.file, video.status, " ".join(text for text, holds in remarks.items() if holds)))
    if rows:
        table = pd.DataFrame(rows, columns=["video", "status", "reason"])
        branch.left_out.append(grid(table, f"{counted(len(rows), 'video')} could be used only in part, or not at all."))
    if dropped:
        branch.left_out.append(f"Too few words: {counted(dropped, 'window')} dropped.")


def _add_pages(branch: Branch, artifacts: Artifacts, videos: pd.DataFrame, moments: Moments) -> set[str]:
    """Returns the videos that have one."""
    timelines: list[pd.DataFrame] = []
    for (place, video), words in zip(videos.iterrows(), videos["words"].cumsum(), strict=True):
        if words > MAX_WORDS:
            branch.left_out.append(f"To keep this file small, only the first {len(timelines):,} videos have a page.")
            break
        timeline = word_timeline(artifacts["matches"][place], artifacts["sightings"][place])
        branch.pages.append(video_page(video, timeline, moments.address(video["file"])))
        timelines.append(timeline.assign(video=video["file"]))
    if timelines:
        branch.files_only.append(
            Section("Word timelines", [grid(pd.concat(timelines), "Each time that a lyric word is shown, in seconds.")])
        )
    return {page.name for page in branch.pages}


def _never_found(videos: pd.DataFrame) -> list[Grid]:
    missing = videos[videos["never_found"] != ""]
    words = [textwrap.shorten(text, MISSED_LETTERS, placeholder=" …") for text in missing["never_found"]]
    table = pd.DataFrame({"video": missing["file"].tolist(), "never found": words})
    return [grid(table, "Lyric words that were never found, in sung order.")] if words else []


def _add_accuracy(branch: Branch, path: Path) -> None:
    table, notes = TABLE_A1.read(path), TABLE_A1.notes(path)
    branch.left_out += [f"Not scored: {problem}." for problem in notes["problems"]]
    if len(table):
        branch.metrics["tracking_f"] = round(float(table["f"].iloc[-1]), 4)
        caption = (
            f"Word boxes against the true boxes of {counted(notes['videos'], 'video')}, after each step, as in the "
            "thesis's Table A.1. A box is right if it is of the true word, with an IoU over 0.5. Matching gives each "
            "word one frame only, and frames that were not searched get their boxes from interpolation. The "
            "thesis's figures are on 1,000 frames of real lyric videos."
        )
        shown = table.rename(columns=lambda name: "F" if name == "f" else name.replace("_", " "))
        shown["thesis: F"] = THESIS_F
        branch.sections.append(Section("Tracking accuracy", [grid(shown, caption)]))


def _describe(video: pd.Series, artifacts: Artifacts, paged: bool) -> dict[str, object]:
    fonts = WORD_FONTS.read(artifacts["word_fonts"][video.name])[list(FONT_CLASSES)].mean().dropna()
    tags = TAGGRAM.read(artifacts["taggrams"][video.name])[list(MUSIC_TAGS)].mean().dropna()
    return {
        "video": (Link(video["file"], f"#video-{video['video']}"),) if paged else video["file"],
        "length": minutes_and_seconds(round(video["duration"])),
        "words found": f"{video['found']} of {video['words']}",
        "coverage": f"{video['coverage']:.0%}",
        "windows": video["windows"],
        "sample": _sample_word(artifacts["sightings"][video.name]),
        "font": "".join(fonts.nlargest(1).index).replace("_", " "),
        "music": ", ".join(tags.nlargest(SHOWN_TAGS).index) or "none",
    }


def _sample_word(sightings: Path) -> Cell:
    crops = SIGHTINGS.read(sightings, ["word", "score", "crop"]).dropna(subset="crop")
    if crops.empty:
        return ""
    best = crops.loc[(crops["score"] * crops["word"].str.len().clip(upper=6)).idxmax()]
    return word_picture(best["crop"], best["word"])


def _motion_plots(motions: pd.DataFrame) -> Figure:
    groups = motions.groupby(["shortest", "longest"])
    columns = groups.size().max()
    plot = Plot(figsize=(0.5 + 1.15 * columns, 1.15 * len(groups)))
    panels = plot.subplots(len(groups), columns, squeeze=False)
    reach = max(0.1, *(np.hypot(*path.reshape(-1, 4)[:, :2].T).max() for path in motions["path"]))
    edge = 1.1 * reach**0.5
    for row, ((shortest, longest), group) in zip(panels, groups, strict=True):
        row[0].set_ylabel(f"{shortest:g}–{longest:g} s")
        for panel in row[len(group) :]:
            panel.set_visible(False)
        for panel, motion in zip(row, group.sort_values("count", ascending=False).itertuples(), strict=False):
            centres = motion.path.reshape(-1, 4)[:, :2].T
            across, down = centres / np.hypot(*centres).clip(1e-9) ** 0.5
            panel.plot(across, down, marker="o", markersize=3.5, markevery=[-1])
            panel.set(xlim=(-edge, edge), ylim=(edge, -edge), xticks=[], yticks=[], aspect=1, facecolor="#f2f2f2")
            panel.set_title(f"{kind_of(motion.name)} ({motion.count})", fontsize=8, pad=2)
            panel.spines[:].set_visible(False)
    return figure(
        plot,
        "The medoid trajectories of each duration, with the number of words nearest to each. A path starts in the "
        f"middle and ends at its dot. Distances are drawn by their square root, out to {reach:.2f} frame heights.",
    )
