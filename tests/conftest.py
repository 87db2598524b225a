import pytest
from hypothesis import settings
from inputs import LYRICS, font

from typelens.synth.song import render_song
from typelens.synth.video import Look

pytest_plugins = ["projects"]

settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """In parallel runs, tests that share a slow fixture stay in one process."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group("finished" if "finished" in item.fixturenames else item.path.stem))


@pytest.fixture(scope="session")
def clip(tmp_path_factory):
    """A short encoded lyric video with music and its lyrics file, and its ground truth."""
    path = tmp_path_factory.mktemp("clip") / "clip.mp4"
    truth = render_song(path, LYRICS, Look(font("Lato-Bold"), "slide", size=(640, 360)), "techno", 7, seed=0)
    path.with_suffix(".txt").write_text(LYRICS)
    return path, truth
