"""The manual's commands and programs run as they are written, and its links lead somewhere."""

import re
import shutil

import pytest
from fontTools import subset
from inputs import call, ffmpeg, font
from PIL import ImageOps

from typelens.fonts.raster import ink, open_font
from typelens.layout import WORKFLOW

PAGES = [WORKFLOW / "README.md", WORKFLOW / "config/README.md", *sorted(WORKFLOW.glob("docs/*.md"))]
# CI itself installs and runs the demo, and the cluster has tests of its own.
ELSEWHERE = re.compile(r"^(make|source|sudo) |--profile slurm|--sdm conda")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


@pytest.fixture
def home(finished, clip, tmp_path):
    """The files that the manual names."""
    for name in ("fonts", "lyric-videos", "videos", "sketches"):
        (tmp_path / name).mkdir()
    for stem in ("Arvo-Bold", "Lato-Bold", "Lobster-Regular"):
        shutil.copy(font(stem), tmp_path / "fonts")
    for name in ("song", "lyric-videos/a", "videos/a", "videos/b"):
        ffmpeg("-i", clip[0], "-t", 2.5, "-c", "copy", tmp_path / f"{name}.mp4")
        (tmp_path / f"{name}.txt").write_text("hold on hold on")
    ffmpeg("-i", clip[0], tmp_path / "song.mp3")
    shutil.copy(font("Arvo-Bold"), tmp_path / "MyFont.otf")
    subset.main([str(font("Arvo-Bold")), "--text=HORSE", f"--output-file={tmp_path / 'Draft.otf'}"])
    pictures = {"R.png": "R", "g.png": "g", "sketches/A.png": "A", "word.jpg": "Harbour", "poster-word.jpg": "Night"}
    for name, text in pictures.items():
        ImageOps.expand(ink(open_font(font("Lato-Bold"), 90), text), 9).save(tmp_path / name)
    shutil.copytree(finished, tmp_path / "study")
    call("git", "add", "-A", cwd=tmp_path / "study")
    call("git", "commit", "-m", "An earlier version", cwd=tmp_path / "study")
    return tmp_path


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "sh") or blocks(p, "python")], ids=lambda p: p.name)
def test_the_commands_of_a_page_run(page, home):
    for block in blocks(page, "sh"):
        lines = [line.replace("~/", f"{home}/") for line in block.splitlines() if not ELSEWHERE.search(line)]
        # A first run takes minutes, so `init` makes another folder, and the finished project stands for its result.
        script = "\n".join(lines).replace("typelens init study", "typelens init new")
        call("bash", "-euc", script, cwd=home)
    for block in blocks(page, "python"):
        call("python", "-c", block, cwd=home)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_of_a_page_lead_somewhere(page):
    for file, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        if heading:
            titles = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles], heading
