"""The whole DAG, under real Snakemake and DVC."""

import html
import json
import shutil

import numpy as np
import pytest
from inputs import alphabets, call, font
from PIL import Image
from projects import (
    EXPERIMENTS,
    FONT_LEARNERS,
    FONT_SHARDS,
    ODD_NAME,
    TRENDS,
    VIDEO_AGGREGATES,
    configure,
    planned,
)

from typelens.fonts.tables import CATALOG
from typelens.ocr.fast import FastDetector
from typelens.styles.tables import VECTORS, WINDOWS
from typelens.tracking.tables import TABLE_A1, VIDEOS
from typelens.trends.tables import BICLUSTERS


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


def test_each_branch_has_a_target_of_its_own(project):
    shutil.rmtree(project / "results")
    assert set(planned(project, "fonts")) == {"fonts", "second_collection"} | FONT_SHARDS | FONT_LEARNERS
    for target, rules in EXPERIMENTS.items():
        assert set(planned(project, target)) & set().union(*EXPERIMENTS.values()) == rules
    assert not set(planned(project, "videos")) & (FONT_LEARNERS | {"glyphs", "report"})


@pytest.mark.parametrize(("kept", "dropped"), [("fonts", "videos"), ("videos", "fonts")])
def test_a_project_with_one_kind_of_input_reports_on_that_alone(project, kept, dropped):
    configure(project, **{dropped: {"path": None}})
    shutil.rmtree(project / "results" / dropped)
    call("dvc", "repro", cwd=project)
    assert "errors" not in json.loads(call("dvc", "plots", "show", "--json", cwd=project))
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


def test_a_retrained_estimator_can_replace_the_shipped_one(project):
    call("typelens", "run", "-d", project, "estimator")
    configure(project, videos={"path": "videos", "font_estimator": "results/fonts/estimator/encoder.onnx"})
    assert set(planned(project)) == {"word_fonts", "font_vectors", "suggestion_trials"} | TRENDS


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
    assert not (project / "results/report.html").exists()


def test_init_never_overwrites_a_project(project):
    before = (project / "config/config.yaml").read_text()
    assert "exists already" in call("typelens", "init", project, succeeds=False)
    assert (project / "config/config.yaml").read_text() == before


def test_the_demo_plans_every_stage(tmp_path):
    call("typelens", "init", tmp_path)
    jobs = planned(tmp_path)
    assert set(jobs) >= FONT_LEARNERS | VIDEO_AGGREGATES | TRENDS
    assert jobs["demo_video"] == jobs["detect_words"] == 6
