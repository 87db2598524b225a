"""The whole DAG, under real Snakemake and DVC."""

import html
import json
import os
import re
import shutil

import numpy as np
import pytest
import yaml
from inputs import alphabets, call, ffmpeg, font
from PIL import Image

from typelens.fonts.tables import CATALOG
from typelens.layout import WORKFLOW
from typelens.ocr.fast import FastDetector
from typelens.styles.tables import VECTORS, WINDOWS
from typelens.tracking.tables import TABLE_A1, VIDEOS
from typelens.trends.tables import BICLUSTERS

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
FONT_SHARDS = {"read_faces", "glyphs", "embed_faces"}


def configure(folder, **changes):
    path = folder / "config/config.yaml"
    path.write_text(yaml.safe_dump(yaml.safe_load(path.read_text()) | changes))


def planned(folder, *targets):
    """The rules that a run would start, with their numbers of jobs."""
    rules = re.findall(r"^(?:local)?rule (\w+):", call("typelens", "run", "-d", folder, "-n", *targets), re.MULTILINE)
    return {rule: rules.count(rule) for rule in rules if rule != "all"}


@pytest.fixture(scope="module")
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
    (folder.parent / "first-run.txt").write_text(call("dvc", "repro", cwd=folder))
    return folder


@pytest.fixture
def project(finished, tmp_path):
    """A copy to change, which also shows that a project can move."""
    return shutil.copytree(finished, tmp_path / "moved")


def test_the_report_has_both_branches_and_needs_no_network(finished):
    page = (finished / "results/report.html").read_text()
    for heading in ("Font identification", "Local style awareness", "Font generation", "Style types", "Co-occurrence"):
        assert f"<h3>{heading}</h3>" in page
    assert all(link.startswith("data:") for link in re.findall(r'src="([^"]*)"', page))
    assert all(link.startswith(("data:", "#", "../videos/")) for link in re.findall(r'href="([^"]*)"', page))
    assert "&lt;b&gt;{page}.ttf" in page
    assert "synthetic" not in page
    assert str(finished) not in page


def test_two_videos_give_no_finding_and_no_suggestion(finished, clip):
    assert "too few videos to test for trends, so nothing is claimed" in (finished / "results/report.html").read_text()
    assert call("typelens", "suggest", clip[0], "-d", finished).count("The evidence is too thin. Too few videos") == 2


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


def test_experiments_that_lack_labels_or_fonts_are_named_and_the_rest_goes_on(project):
    (project / "fonts/labels.csv").unlink()
    configure(project, garfinkiel={}, experiments=["comparisons", "garfinkiel"], videos={"path": None})
    assert not set(planned(project)) & EXPERIMENTS["two_stream"]
    call("typelens", "run", "-d", project)
    page = html.unescape((project / "results/report.html").read_text())
    assert "The category classifier was not trained" in page
    assert "Garfinkiel's experiment did not run: it needs 31 families" in page
    assert "Grad-CAM" in page
    assert "The two-stream CNN" not in page


def test_a_retrained_encoder_can_replace_the_shipped_one(project):
    call("typelens", "run", "-d", project, "encoder")
    path = project / "results/fonts/encoder/encoder.onnx"
    assert b"site-packages" not in path.read_bytes()
    printed = call(
        "typelens", "similar", font("Anton-Regular"), "--in", project / "fonts", "--encoder", path, "--top", 1
    )
    assert "Anton-Regular.ttf  Anton" in printed


def test_a_retrained_completer_can_replace_the_shipped_one(project):
    call("typelens", "run", "-d", project, "completer")
    path, letters = project / "results/fonts/completer/completer.onnx", project / "letters"
    assert b"site-packages" not in path.read_bytes()
    letters.mkdir()
    Image.fromarray(alphabets(64, "Anton-Regular")[0, 0]).save(letters / "A.png")
    assert "generated BCD" in call("typelens", "complete", letters, "--out", project / "out", "--completer", path)


def test_a_new_cell_of_the_generators_grid_trains_nothing_else(project):
    configure(project, generator=TINY["generator"] | {"losses": ["l1", "edge_weighted", "style_weighted"]})
    once = ("train_generator", "generate_glyphs", "evaluate_generator", "contrast_generators", "report")
    assert planned(project) == dict.fromkeys(once, 1)


def test_a_bad_file_costs_only_itself_and_is_named(finished):
    printed = (finished.parent / "first-run.txt").read_text()
    assert "typelens: broken.mp4: not a readable video" in printed
    assert "typelens: left out <b>{page}.ttf: not a readable font" in printed
    videos = VIDEOS.read(finished / "results/videos/coverage.parquet").set_index("file")
    assert videos["status"].to_dict() == {f"{ODD_NAME}.mp4": "ok", "broken.mp4": "unreadable", "mute.mkv": "ok"}
    assert videos["found"].to_dict() == {f"{ODD_NAME}.mp4": 12, "broken.mp4": 0, "mute.mkv": 12}
    assert CATALOG.read(finished / "results/fonts/catalog.parquet")["status"].value_counts()["ok"] == 8


def test_a_video_without_audio_keeps_its_other_modalities(finished):
    styles = finished / "results/styles"
    videos = WINDOWS.read(styles / "windows.parquet").set_index("window")["video"]
    counts = {
        m: videos[VECTORS.read(styles / f"{m}_vectors.parquet")["window"]].nunique()
        for m in ("motion", "font", "music")
    }
    assert counts == {"motion": 2, "font": 2, "music": 1}
    cells = BICLUSTERS.read(finished / "results/trends/biclusters.parquet")
    assert cells.groupby(["row_modality", "column_modality"])["windows"].sum().to_dict() == {
        ("motion", "font"): 8,
        ("font", "music"): 4,
        ("motion", "music"): 4,
    }


def test_nothing_reruns_after_moving_the_project_and_touching_its_inputs(project):
    for path in [*project.glob("fonts/*"), *project.glob("videos/*"), project / "config/config.yaml"]:
        path.touch()
    assert "Nothing to be done" in call("typelens", "run", "-d", project)
    assert "Nothing to be done" in call("snakemake", "--cores", "all", "-s", WORKFLOW / "Snakefile", cwd=project)


def test_edited_lyrics_rerun_no_ocr_even_with_an_older_time(project):
    lyrics = project / "videos/mute.txt"
    lyrics.write_text(lyrics.read_text().replace("harbour", "harbors"))
    os.utime(lyrics, (0, 0))
    jobs = planned(project)
    assert set(jobs) == {"match_lyrics", "track_words", "interpolate", "word_fonts"} | VIDEO_AGGREGATES | TRENDS
    assert jobs["match_lyrics"] == 1


def test_table_a1_scores_each_step_on_the_video_with_true_boxes(finished):
    table = TABLE_A1.read(finished / "results/videos/table_a1.parquet").set_index("step")
    assert table.loc["matching", "true_positives"] >= 9
    assert table.loc["matching", "recall"] < 0.05 < 0.97 < table.loc["+ interpolation", "f"]
    assert "true boxes of 1 video," in (finished / "results/report.html").read_text()


def test_a_correction_reruns_no_ocr_and_reaches_the_timings_and_the_report(project, clip):
    time = clip[1].query("word == 'lantern'")["frame"].median() / 24
    (project / "videos/mute.corrections.csv").write_text(f"time,word,action\n{time},lantern,drop\n")
    assert set(planned(project)) == {"track_words", "interpolate", "word_fonts"} | VIDEO_AGGREGATES | TRENDS
    call("typelens", "run", "-d", project, "all", "timings", "overlays")
    [mute], [song] = (project.glob(f"results/videos/{name}-*") for name in ("mute", "song"))
    assert "lantern" in (song / "words.srt").read_text()
    assert "lantern" not in (mute / "words.srt").read_text()
    assert (mute / "overlay.mp4").stat().st_size
    assert "<td>lantern</td>" in (project / "results/report.html").read_text()


def test_a_retrained_word_detector_can_replace_the_shipped_one(project):
    call("typelens", "run", "-d", project, "word_detector")
    path = "results/fonts/word_detector/fast.onnx"
    assert b"site-packages" not in (project / path).read_bytes()
    assert FastDetector(project / path).find(np.zeros((1, 64, 96, 3), np.uint8))[0].boxes.shape[1:] == (4, 2)
    configure(project, weights={"fast": {"source": path}})
    assert planned(project)["detect_words"] == 3


def test_a_new_font_reruns_one_shard_and_no_video(project):
    shutil.copy(font("Bungee-Regular"), project / "fonts")
    jobs = planned(project)
    assert set(jobs) == {"report"} | FONT_SHARDS | FONT_LEARNERS
    assert jobs["read_faces"] == jobs["glyphs"] == jobs["embed_faces"] == jobs["binary_glyphs"] == 1


def test_a_new_k_reruns_only_clustering_and_the_report(project):
    configure(project, trends={"k": 2})
    assert set(planned(project)) == TRENDS


def test_each_branch_has_a_target_of_its_own(project):
    shutil.rmtree(project / "results")
    assert set(planned(project, "fonts")) == {"fonts", "second_collection"} | FONT_SHARDS | FONT_LEARNERS
    for target, rules in EXPERIMENTS.items():
        assert set(planned(project, target)) & set().union(*EXPERIMENTS.values()) == rules
    assert not set(planned(project, "videos")) & (FONT_LEARNERS | {"read_faces", "report"})


@pytest.mark.parametrize(("kept", "dropped"), [("fonts", "videos"), ("videos", "fonts")])
def test_a_project_with_one_kind_of_input_reports_on_that_alone(project, kept, dropped):
    configure(project, **{dropped: {"path": None}})
    shutil.rmtree(project / "results" / dropped)
    call("dvc", "repro", cwd=project)
    assert list(json.loads((project / "results/metrics.json").read_text())) == [kept]
    assert f"This project has no {dropped}" in (project / "results/report.html").read_text()
    assert f"set {dropped}.path" in call("typelens", "run", "-d", project, dropped, succeeds=False)


def test_with_no_usable_video_the_report_says_why(project):
    configure(project, fonts={"path": None})
    for name in (f"{ODD_NAME}.mp4", "mute.txt"):
        (project / "videos" / name).unlink()
    call("typelens", "run", "-d", project)
    page = (project / "results/report.html").read_text()
    assert "0 of 2 videos could be tracked" in page
    assert "no lyrics file" in page
    assert "Song [a1]" not in page


def test_stages_write_the_same_bytes_again(project, finished):
    call(
        "typelens", "run", "-d", project, "--forcerun", "split", "motions", "--until", "train_identifier", "biclusters"
    )
    for name in ("fonts/pairs.parquet", "fonts/identifier/model.safetensors", "trends/biclusters.parquet"):
        assert (project / "results" / name).stat().st_mtime > (finished / "results" / name).stat().st_mtime
        assert (project / "results" / name).read_bytes() == (finished / "results" / name).read_bytes()


def test_a_retrained_estimator_can_replace_the_shipped_one(project):
    call("typelens", "run", "-d", project, "estimator")
    configure(project, videos={"path": "videos", "font_estimator": "results/fonts/estimator/encoder.onnx"})
    assert set(planned(project)) == {"word_fonts", "font_vectors", "suggestion_trials"} | TRENDS


def test_dvc_restores_every_artifact_and_leaves_nothing_to_do(project, tmp_path):
    call("dvc", "remote", "add", "-d", "store", tmp_path / "store", cwd=project)
    call("git", "add", "-A", cwd=project)
    call("git", "commit", "-m", "First results", cwd=project)
    assert not call("git", "ls-files", "results", cwd=project)
    call("dvc", "push", cwd=project)
    call("git", "clone", project, clone := tmp_path / "clone")
    call("dvc", "pull", cwd=clone)
    ours, theirs = ({p.relative_to(root) for p in root.glob("results/**/*.*")} for root in (project, clone))
    assert ours == theirs
    assert "Nothing to be done" in call("typelens", "run", "-d", clone)
    assert "identification_accuracy" in call("dvc", "metrics", "show", cwd=clone)
    assert call("dvc", "config", "core.analytics", cwd=clone).strip() == "False"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("fonts: {path: nowhere}", "nowhere"),
        ("videos: {path: config}", "holds no .mp4"),
        ("identifier: {stpes: 3}", "'identifier.stpes'; the nearest valid key is 'identifier.steps'"),
        ("fonts: [", "config.yaml is not valid YAML"),
    ],
)
def test_a_bad_config_gets_one_line_before_any_job(tmp_path, text, named):
    (tmp_path / "config").mkdir()
    (tmp_path / "config/config.yaml").write_text(text)
    printed = call("typelens", "run", "-d", tmp_path, succeeds=False).splitlines()
    [line] = [line for line in printed if not line.startswith("Using workflow specific profile")]
    assert named in line
    assert not (tmp_path / "results").exists()


def test_an_unreadable_sheet_is_named_and_leaves_no_artifact(project):
    (project / "fonts/labels.csv").write_text("just,words\n")
    assert "labels.csv has no header row" in call("typelens", "run", "-d", project, succeeds=False)
    assert not (project / "results/fonts/catalog.parquet").exists()
    assert not list(project.rglob(".partial*"))


def test_init_never_overwrites_a_project(project):
    before = (project / "config/config.yaml").read_text()
    assert "exists already" in call("typelens", "init", project, succeeds=False)
    assert (project / "config/config.yaml").read_text() == before


def test_the_demo_plans_every_stage(tmp_path):
    call("typelens", "init", tmp_path)
    jobs = planned(tmp_path)
    assert set(jobs) >= FONT_LEARNERS | VIDEO_AGGREGATES | TRENDS
    assert jobs["demo_video"] == jobs["detect_words"] == 6
