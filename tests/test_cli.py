import shutil
import sys

import pandas as pd
import pytest
from inputs import call, font


def test_fonts_lists_refused_files_too_and_succeeds(tmp_path):
    shutil.copy(font("Arvo-Bold"), tmp_path)
    (tmp_path / "empty.otf").touch()
    call("typelens", "fonts", tmp_path, "--out", tmp_path / "fonts.parquet")
    catalog = pd.read_parquet(tmp_path / "fonts.parquet")
    assert list(catalog)[:5] == ["file", "family", "style", "status", "reason"]
    assert catalog[["family", "style", "status"]].to_numpy().tolist() == [
        ["Arvo", "Bold", "ok"],
        ["", "", "unreadable"],
    ]
    assert "Arvo-Bold.ttf" in call("typelens", "fonts", tmp_path)


@pytest.mark.parametrize("command", ["fonts", "track", "tag", "style", "run -d", "init project --fonts"])
def test_a_missing_path_gets_one_line_that_names_it(tmp_path, command):
    [line] = call("typelens", *command.split(), "nowhere", cwd=tmp_path, succeeds=False).splitlines()
    assert "nowhere" in line
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("typelens.cli", {"numpy", "pydantic"}),
        ("typelens.workflow.project", {"numpy", "pandas"}),
        ("typelens.cli.track", {"torch", "snakemake", "dvc"}),
        ("typelens.report.page", {"torch", "snakemake", "dvc"}),
    ],
)
def test_start_up_imports_nothing_heavy_that_it_can_do_without(module, unwanted):
    assert not unwanted & set(call(sys.executable, "-c", f"import sys, {module}; print(*sys.modules)").split())


@pytest.mark.parametrize(("ignored", "own_repository"), [("", False), ("/studies/", True)])
def test_a_project_joins_the_repository_around_it_unless_that_ignores_it(tmp_path, ignored, own_repository):
    call("git", "init", tmp_path)
    (tmp_path / ".gitignore").write_text(ignored)
    call("typelens", "init", project := tmp_path / "studies/one")
    assert (project / ".git").exists() == own_repository
    assert "typelens run" in call("dvc", "repro", "--dry", cwd=project)
