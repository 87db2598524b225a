"""A small project with both branches, run once under real Snakemake and DVC."""

import re
import shutil

import pytest
import yaml
from inputs import call, ffmpeg, font

from typelens.layout import WORKFLOW

FONTS = "Abel-Regular Anton-Regular Arvo-Regular Arvo-Bold Lato-Bold Lobster-Regular Marcellus-Regular Kalam-Bold"
ODD_NAME = "Song [a1] {x} 'q' $(y) 歌"
TINY = {
    "identifier": {"steps": 3, "batch": 8},
    "two_stream": {"steps": 2, "batch": 4, "size": 32},
    "categoriser": {"steps": 2, "batch": 4},
    "resnet": {"steps": 2, "batch": 4},
    "garfinkiel": {"steps": 5, "fonts": 3, "unseen": 2},
    "encoder": {"steps": 2, "batch": 4},
    "generator": {"steps": 3, "batch": 2},
    "completer": {"steps": 2, "batch": 6},
    "words": {"per_class": 10},
    "estimator": {"steps": 3, "batch": 8},
    "word_detector": {"steps": 2, "batch": 2},
    "windows": {"length": 4, "hop": 1, "min_words": 2},
}
TRENDS = {"style_types", "cooccurrence", "biclusters", "findings", "examples", "report"}
VIDEO_AGGREGATES = {"coverage", "trajectories", "motions", "windows", "motion_vectors", "font_vectors", "music_vectors"}
VIDEO_AGGREGATES |= {"suggestion_trials"}
FONT_LEARNERS = {"catalog", "split", "pairs", "train_identifier", "evaluate_identifier", "attention_rollout"}
FONT_LEARNERS |= {"train_generator", "generate_glyphs", "copy_nearest", "evaluate_generator", "contrast_generators"}
FONT_LEARNERS |= {"near_duplicates", "collection_map", "hide_patches"}
EXPERIMENTS = {
    "two_stream": {"binary_glyphs", "train_two_stream", "evaluate_two_stream"},
    "comparisons": {"train_categoriser", "train_resnet", "compare_maps"},
    "garfinkiel": {"latent_spaces"},
}
FONT_LEARNERS = FONT_LEARNERS.union(*EXPERIMENTS.values())
FONT_SHARDS = {"glyphs", "embed_faces"}


def configure(folder, **changes):
    path = folder / "config/config.yaml"
    path.write_text(yaml.safe_dump(yaml.safe_load(path.read_text()) | changes))


def planned(folder, *targets):
    """The rules that a run would start, with their numbers of jobs."""
    rules = re.findall(r"^(?:local)?rule (\w+):", call("typelens", "run", "-d", folder, "-n", *targets), re.MULTILINE)
    return {rule: rules.count(rule) for rule in rules if rule != "all"}


@pytest.fixture(scope="session")
def finished(tmp_path_factory, clip):
    folder = tmp_path_factory.mktemp("workflow") / "my project"
    fonts, videos = folder / "fonts", folder / "videos"
    fonts.mkdir(parents=True)
    videos.mkdir()
    for stem in FONTS.split():
        shutil.copy(font(stem), fonts)
    (fonts / "<b>{page}.ttf").write_text("<html>Not found</html>")
    labels = "".join(
        f"{name};{kind}\n"
        for name, kind in zip(
            ("Abel", "Anton", "Arvo", "Lato", "Lobster", "Marcellus", "Kalam"),
            ("sans-serif", "display", "serif", "sans-serif", "display", "serif", "handwriting"),
            strict=True,
        )
    )
    (fonts / "labels.csv").write_text("Family;Category\n" + labels)
    shutil.copy(clip[0], videos / f"{ODD_NAME}.mp4")
    ffmpeg("-i", clip[0], "-an", "-c", "copy", videos / "mute.mkv")
    (videos / "broken.mp4").write_bytes(b"not a video")
    for stem in (ODD_NAME, "mute", "broken"):
        shutil.copy(clip[0].with_suffix(".txt"), videos / f"{stem}.txt")
    clip[1].to_csv(videos / f"{ODD_NAME}.truth.csv", index=False)
    call("typelens", "init", folder, "--fonts", fonts, "--videos", videos)
    (folder / "others").mkdir()
    for stem in ("Bungee-Regular", "Cardo-Regular", "Satisfy-Regular", "Lato-Bold", "Lobster-Regular", "Abel-Regular"):
        shutil.copy(font(stem), folder / "others")
    configure(folder, **TINY, fonts={"path": "fonts", "second_collection": "others"})
    call("dvc", "add", "fonts", "videos", "others", cwd=folder)
    (folder.parent / "first-run.txt").write_text(call("dvc", "repro", cwd=folder))
    return folder


@pytest.fixture
def project(finished, tmp_path):
    """A copy to change, which also shows that a project can move."""
    return shutil.copytree(finished, tmp_path / "moved")


@pytest.fixture
def installation(tmp_path, monkeypatch):
    """A copy of typelens to change, which commands then run."""
    folder = tmp_path / "installation"
    for name in ("src", "scripts", "rules", "envs", "config", "profiles"):
        shutil.copytree(WORKFLOW / name, folder / name, copy_function=shutil.copy)
    shutil.copy(WORKFLOW / "Snakefile", folder)
    monkeypatch.setenv("PYTHONPATH", str(folder / "src"))
    return folder
