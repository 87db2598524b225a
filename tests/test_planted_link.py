"""From rendered videos with a planted link to the report's finding and a suggestion, under real Snakemake."""

import json
import re
import shutil
from urllib.parse import unquote

import numpy as np
import pandas as pd
import pytest
from inputs import LYRICS, call, font
from scipy.io import wavfile

from typelens.synth import music
from typelens.synth.song import render_song
from typelens.synth.video import Look

PLANTED = {"techno": ("Lato-Bold", "slide"), "ambient": ("Pacifico-Regular", "still")}
VIDEOS = 10


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("planted")
    (videos := folder / "my videos").mkdir()
    (fonts := folder / "fonts").mkdir()
    for number in range(VIDEOS):
        style = list(PLANTED)[number % 2]
        look = Look(font(PLANTED[style][0]), PLANTED[style][1], size=(480, 270), fps=12, em=0.11 + number / 300)
        render_song(videos / f"{style} #{number} <i>.mp4", LYRICS, look, style, 7, seed=number)
        (videos / f"{style} #{number} <i>.txt").write_text(LYRICS)
    for stem in ("Lato-Bold", "Pacifico-Regular", "Cardo-Regular", "Anton-Regular", "Satisfy-Regular"):
        shutil.copy(font(stem), fonts)
    call("typelens", "init", folder / "study", "--videos", videos, "--preset", "standard")
    call("typelens", "run", "-d", folder / "study")
    return folder / "study"


def suggested(project, style, *options):
    song, table = project.parent / f"{style}.wav", project.parent / "suggested.csv"
    wavfile.write(song, music.RATE, music.compose(style, 10, np.random.default_rng(99)))
    call("typelens", "suggest", song, "-d", project, "--out", table, *options)
    return pd.read_csv(table)


def test_the_report_names_the_link_and_leads_to_its_videos(project):
    page = (project / "results/report.html").read_text()
    claims = re.findall(r'<div class="claim">.*', page)
    [claim] = filter(re.compile("music is “techno[^”]*”, the font is “Sans").search, claims)
    assert "seen in 5 of 10 videos" in claim
    links = [link.split("#t=") for link in re.findall(r'href="([^"]*)"', claim)]
    assert len(links) == 5
    for address, second in links:
        assert (project / "results" / unquote(address)).is_file() and "techno" in address
        assert 0 <= float(second) < 7
    assert claim.count("data:image/jpeg") == 3
    assert page.count('alt="The music tags of') == VIDEOS
    assert "<i>" not in page and str(project.parent) not in page


def test_suggestions_beat_the_most_common_style(project):
    scores = json.loads((project / "results/metrics.json").read_text())["videos"]["suggestions"]
    assert scores == {modality: {"suggested": 1, "commonest": 0.5} for modality in ("font", "motion")}


@pytest.mark.parametrize(
    ("style", "font_style", "motion"), [("techno", "Sans", "slide left"), ("ambient", "Script", "stay")]
)
def test_a_new_song_gets_the_style_font_and_motion_of_its_kind(project, style, font_style, motion):
    best = suggested(project, style, "--in", project.parent / "fonts").query("rank == 1").set_index("kind")
    assert best.at["font style", "name"] == font_style
    assert best.at["font", "file"] == f"{PLANTED[style][0]}.ttf"
    assert best.at["motion", "name"].endswith(motion)
    assert best["evidence"].str.contains(f"{style} #").all()


def test_a_song_unlike_the_videos_gets_no_suggestion(project):
    table = suggested(project, "rock")
    assert table["rank"].isna().all()
    assert table["evidence"].str.contains("too thin. Fewer than 3 of the videos have music like this").all()
