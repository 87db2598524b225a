"""The report of a project with both branches."""

import hashlib
import html
import json
import re
import shutil
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from inputs import LYRICS, call
from playwright.sync_api import sync_playwright

from typelens.workflow.sources import VideoSource


def test_the_report_has_both_branches_and_needs_no_network(finished):
    page = (finished / "results/report.html").read_text()
    for heading in ("Font identification", "Local style awareness", "Font generation", "Style types", "Co-occurrence"):
        assert f"<h3>{heading}</h3>" in page
    assert all(link.startswith("data:") for link in re.findall(r'src="([^"]*)"', page))
    assert all(link.startswith(("data:", "#", "../videos/")) for link in re.findall(r'href="([^"]*)"', page))
    assert "&lt;b&gt;{page}.ttf" in page
    assert "synthetic" not in page
    assert str(finished) not in page


def test_the_report_has_each_experiment_and_the_collection(finished):
    page = html.unescape((finished / "results/report.html").read_text())
    for heading in (
        *("A map of the collection", "Near-duplicates", "Glyphs that do not fit their font"),
        *("The two-stream CNN", "Two other ways to see style", "Garfinkiel's latent font spaces"),
    ):
        assert f"<h3>{heading}</h3>" in page
    assert len(re.findall('id="family-', page)) == 7
    assert set(re.findall(r'href="#(family-\d+)', page)) <= set(re.findall(r'id="(family-\d+)', page))
    assert "of the second collection left out" in page
    metrics = json.loads((finished / "results/metrics.json").read_text())["fonts"]
    assert {"test", "second"} <= set(metrics["two_stream"])
    assert len(metrics["comparisons"]) == 3
    assert len(metrics["latent_3nn_error"]) == 5


def test_two_videos_give_no_finding_and_no_suggestion(finished, clip):
    assert "too few videos to test for trends, so nothing is claimed" in (finished / "results/report.html").read_text()
    assert call("typelens", "suggest", clip[0], "-d", finished).count("The evidence is too thin. Too few videos") == 2


def test_the_report_records_what_it_was_made_from(finished):
    page = (finished / "results/report.html").read_text()
    for name in ("fonts/Lato-Bold.ttf", "fonts/labels.csv", "videos/mute.mkv", "videos/mute.txt"):
        assert hashlib.sha256((finished / name).read_bytes()).hexdigest() in page
    assert "the seed 0" in page and "min_words: 2" in page
    assert f"<td>numpy</td><td>{np.__version__}</td>" in page


def test_every_figure_and_table_is_also_a_file(finished):
    page, folder = (finished / "results/report.html").read_text(), finished / "results/report_figures"
    assert len({path.with_suffix("") for path in folder.glob("*/*")}) >= page.count("<figure>") > 30
    assert all(ElementTree.parse(path).getroot().tag.endswith("svg") for path in folder.glob("*/*.svg"))
    assert all(len(pd.read_csv(path)) for path in folder.glob("*/*.csv"))
    assert {path.suffix for path in folder.glob("local-style-awareness/1.*")} == {".csv", ".svg"}
    words = pd.read_csv(folder / "word-timelines/1.csv").query("video == 'mute.mkv'")
    assert words.drop_duplicates("word_index")["word"].tolist() == LYRICS.split()


def test_snakemakes_own_report_holds_the_figures(project):
    call("typelens", "run", "-d", project, "--report", project / "workflow.html")
    assert "local-style-awareness/1.svg" in (project / "workflow.html").read_text()


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
@pytest.mark.parametrize("width", [1280, 375])
def test_the_report_works_in_a_browser_without_a_network(finished, width):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_viewport_size({"width": width, "height": 800})
        messages, requests = [], []
        page.on("console", lambda message: messages.append(message.text))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address := (finished / "results/report.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert page.evaluate("[...document.images].every(image => image.naturalWidth)")
        hashes = page.locator("[href^='#']:not(.close)").evaluate_all("links => links.map(link => link.hash)")
        assert page.evaluate("hashes => hashes.every(hash => document.getElementById(hash.slice(1)))", hashes)
        page.locator(".spots a").first.click()
        assert page.locator(".popup:target img").is_visible()
        page.locator(".popup:target .close").click()
        page.get_by_role("link", name="mute.mkv", exact=True).click()
        assert "12 of 12 lyric words" in page.locator(".page:target").inner_text()
        assert page.locator(".page:target u").count() >= 12
    assert not messages
    assert {request for request in requests if not request.startswith("data:")} == {address}


def test_each_input_is_recorded_under_its_own_path():
    source = VideoSource({"live/a.mp4": "1"}, {"a.txt": "2"}, {}, {"frame_1.xml": "3"})
    names = [name for kind in ("video", "lyrics", "truth") for name in source.by_name(kind)]
    assert names == ["live/a.mp4", "live/a.txt", "live/a/frame_1.xml"]
