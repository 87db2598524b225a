"""What runs again after each kind of change, under real Snakemake."""

import os
import random
import shutil

import pytest
from inputs import call, font
from projects import FONT_LEARNERS, FONT_SHARDS, TINY, TRENDS, VIDEO_AGGREGATES, configure, planned

from typelens.fingerprint import imported_libraries
from typelens.layout import WORKFLOW
from typelens.trends.tables import BICLUSTERS
from typelens.workflow.pins import pins, pins_for

OF_A_VIDEO = {"detect_words", "match_lyrics", "track_words", "interpolate", "word_fonts", "tag_music"}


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


def test_a_new_font_reruns_one_shard_and_no_video(project):
    shutil.copy(font("Bungee-Regular"), project / "fonts")
    jobs = planned(project)
    assert set(jobs) == {"report"} | FONT_SHARDS | FONT_LEARNERS
    assert jobs["glyphs"] == jobs["embed_faces"] == jobs["binary_glyphs"] == 1


def test_a_new_k_reruns_only_clustering_and_the_report(project):
    configure(project, trends={"k": 2})
    assert set(planned(project)) == TRENDS


def test_a_new_cell_of_the_generators_grid_trains_nothing_else(project):
    configure(project, generator=TINY["generator"] | {"losses": ["l1", "edge_weighted", "style_weighted"]})
    once = ("train_generator", "generate_glyphs", "evaluate_generator", "contrast_generators", "report")
    assert planned(project) == dict.fromkeys(once, 1)


def test_stages_write_the_same_bytes_again(project, finished):
    call(
        "typelens", "run", "-d", project, "--forcerun", "split", "motions", "--until", "train_identifier", "biclusters"
    )
    for name in ("fonts/pairs.parquet", "fonts/identifier/model.safetensors", "trends/biclusters.parquet"):
        assert (project / "results" / name).stat().st_mtime > (finished / "results" / name).stat().st_mtime
        assert (project / "results" / name).read_bytes() == (finished / "results" / name).read_bytes()


def test_a_new_video_runs_its_own_jobs_and_the_aggregates(project):
    for suffix in (".mkv", ".txt"):
        shutil.copy(project / f"videos/mute{suffix}", project / f"videos/new{suffix}")
    jobs = planned(project)
    assert set(jobs) == OF_A_VIDEO | VIDEO_AGGREGATES | TRENDS
    assert {jobs[rule] for rule in OF_A_VIDEO} == {1}


def test_a_video_replaced_by_an_older_one_reruns_its_chain(project, clip):
    shutil.copy(clip[0], project / "videos/broken.mp4")
    os.utime(project / "videos/broken.mp4", (0, 0))
    jobs = planned(project)
    assert set(jobs) == OF_A_VIDEO | VIDEO_AGGREGATES | TRENDS
    assert {jobs[rule] for rule in OF_A_VIDEO} == {1}


def test_a_removed_video_reruns_only_the_aggregates(project):
    (project / "videos/mute.mkv").unlink()
    assert set(planned(project)) == VIDEO_AGGREGATES | TRENDS


def test_a_new_installation_with_other_comments_reruns_nothing(project, installation):
    for path in [*installation.rglob("*.py"), *installation.rglob("*.smk"), installation / "envs/typelens.yaml"]:
        path.write_text(f"# A remark.\n{path.read_text()}")
    assert planned(project) == {}


@pytest.mark.parametrize(
    ("file", "old", "new", "rules"),
    [
        ("src/typelens/trends/biclustering.py", b"\ndef ", b"\nCHANGED = 1\ndef ", {"biclusters", "report"}),
        ("envs/typelens.yaml", b"matplotlib==", b"matplotlib>=", {"report"}),
        ("envs/typelens.yaml", b"lpips==", b"lpips>=", {"evaluate_generator", "contrast_generators", "report"}),
        (
            "src/typelens/styles/font_estimator.onnx",
            b"steps",
            b"Steps",
            {"word_fonts", "font_vectors", "suggestion_trials"} | TRENDS,
        ),
    ],
)
def test_new_code_libraries_or_weights_rerun_their_stage_and_what_follows(project, installation, file, old, new, rules):
    (installation / file).write_bytes((installation / file).read_bytes().replace(old, new, 1))
    assert set(planned(project)) == rules


def test_every_pinned_library_counts_for_some_stage():
    used = {pin for script in WORKFLOW.glob("scripts/*.py") for pin in pins_for(imported_libraries(script))}
    assert {name for name, pin in pins().items() if pin not in used} == {"pip", "tqdm"}


def test_the_times_of_results_decide_nothing(project):
    rng = random.Random(0)
    for path in sorted(project.glob("results/**/*")):
        os.utime(path, (time := rng.randrange(10**9), time))
    assert planned(project) == {}
    cells = project / "results/trends/biclusters.parquet"
    BICLUSTERS.write(cells, BICLUSTERS.read(cells).head(1))
    os.utime(cells, (0, 0))
    assert planned(project) == {"report": 1}


def test_a_result_without_a_record_is_not_taken_for_fresh(project):
    shutil.rmtree(project / ".snakemake")
    assert planned(project)["detect_words"] == 3
