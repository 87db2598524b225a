import pytest
from hypothesis import settings
from inputs import LYRICS, font

from typelens.synth.song import render_song
from typelens.synth.video import Look

settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def clip(tmp_path_factory):
    """A short encoded lyric video with music and its lyrics file, and its ground truth."""
    path = tmp_path_factory.mktemp("clip") / "clip.mp4"
    truth = render_song(path, LYRICS, Look(font("Lato-Bold"), "slide", size=(640, 360)), "techno", 7, seed=0)
    path.with_suffix(".txt").write_text(LYRICS)
    return path, truth
