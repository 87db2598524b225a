"""Sharing results, and going back to old ones, under real git and DVC."""

import json

from inputs import call
from projects import TRENDS, configure, planned


def commit(project):
    call("git", "add", "-A", cwd=project)
    call("git", "commit", "-m", "Results", cwd=project)


def files(project):
    return {path.relative_to(project): path.read_bytes() for path in project.glob("results/**/*.*")}


def test_a_clone_gets_every_artifact_and_input_and_has_nothing_to_do(project, tmp_path):
    call("dvc", "remote", "add", "-d", "store", tmp_path / "store", cwd=project)
    commit(project)
    assert not call("git", "ls-files", "results", "fonts", "videos", cwd=project)
    call("dvc", "push", cwd=project)
    call("git", "clone", project, clone := tmp_path / "clone")
    call("dvc", "pull", cwd=clone)
    assert files(clone) == files(project)
    assert "Nothing to be done" in call("typelens", "run", "-d", clone)
    assert call("dvc", "config", "core.analytics", cwd=clone).strip() == "False"
    configure(clone, trends={"k": 2})
    assert set(planned(clone)) == TRENDS


def test_versions_can_be_compared_and_an_old_one_comes_back_whole(project):
    commit(project)
    first = files(project)
    lyrics = next(project.glob("videos/Song*.txt"))
    lyrics.write_text(lyrics.read_text().replace(" lantern", ""))
    call("dvc", "add", "videos", cwd=project)
    call("dvc", "repro", cwd=project)
    commit(project)
    changed = json.loads(call("dvc", "metrics", "diff", "HEAD~", "--all", "--json", cwd=project))[
        "results/metrics.json"
    ]
    assert changed["videos.tracking_f"]["diff"] < 0
    assert {"fonts.identification_accuracy", "fonts.generation.fannet-l1.iou"} <= set(changed)
    plots = call("dvc", "plots", "diff", "HEAD~", "--json", cwd=project)
    assert "errors" not in json.loads(plots)
    for shown in ("HEAD~", "videos.tracking_f", "identification_accuracy", "fannet-l1.iou", "curves/identifier.csv"):
        assert shown in plots
    call("git", "checkout", "HEAD~", cwd=project)
    call("dvc", "checkout", cwd=project)
    assert files(project) == first
    assert "Nothing to be done" in call("typelens", "run", "-d", project)
    configure(project, trends={"k": 2})
    assert set(planned(project)) == TRENDS
