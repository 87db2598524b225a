"""On a real one-node SLURM, and in the conda environments."""

import os
import re
import shutil

import pytest
from inputs import call
from projects import configure

from typelens.layout import WORKFLOW

MODEL = "results/fonts/identifier/model.safetensors"
# Training gives the same bytes only on as many threads as the local run had.
ON_SLURM = "--profile", "slurm", "--cores", min(8, os.cpu_count())
ON_SLURM += "--slurm-init-seconds-before-status-checks", 2, "--seconds-between-status-checks", 2


@pytest.fixture
def slurm():
    """Yields a function that lists the jobs so far: name, state, megabytes, minutes and GPUs."""
    if os.geteuid() or not shutil.which("slurmctld"):
        pytest.skip("needs root, and Debian's munge, slurmctld, slurmd and slurm-client")
    call(WORKFLOW / ".ci/slurm", "start")
    fields = "Comment:200,State,MinMemory,TimeLimit,tres-per-job"
    yield lambda: [row.split() for row in call("squeue", "-h", "-t", "all", "-S", "i", "-O", fields).splitlines()]
    call(WORKFLOW / ".ci/slurm", "stop")


def artifacts(project):
    return {path.relative_to(project): path.read_bytes() for path in project.glob("results/**/[!.]*.*")}


def test_slurm_gives_the_local_results_in_few_jobs_and_training_gets_a_gpu(project, finished, slurm):
    targets, rules = (MODEL, "results/videos/coverage.parquet"), ("glyphs", "match_lyrics")
    (project / "partitions.yaml").write_text("partitions: {cpu: {max_gpu: 0}, gpu: {max_gpu: 2}}")
    partitions = "--slurm-partition-config", project / "partitions.yaml"
    printed = call("typelens", "run", "-d", project, *targets, *ON_SLURM, *partitions, "--forcerun", *rules)
    assert re.findall(r"partition 'gpu' for job (\w+)", printed) == ["train_identifier"]
    ours, local = artifacts(project), artifacts(finished)
    assert {name for name in ours if name in local and ours[name] != local[name]} == set()
    assert (project / MODEL).stat().st_mtime > (finished / MODEL).stat().st_mtime
    jobs = slurm()
    assert {state for _, state, *_ in jobs} == {"COMPLETED"}
    assert len(jobs) == 5 < printed.count("Finished jobid") / 2
    assert [name for name, *_, gpus in jobs if "gpu" in gpus] == ["rule_train_identifier"]


def test_a_job_that_fails_on_slurm_is_tried_with_more_and_then_reported(project, slurm):
    (project / "fonts/labels.csv").write_text("just,words\n")
    printed = call("typelens", "run", "-d", project, "results/fonts/catalog.parquet", *ON_SLURM, succeeds=False)
    assert "Error in rule catalog" in printed and "logs/catalog.log" in printed
    assert "labels.csv has no header row" in (project / "logs/catalog.log").read_text()
    _, states, memory, minutes, _ = zip(*slurm(), strict=True)
    assert states == ("FAILED",) * 3
    for asked in (memory, minutes):
        first, second, third = (int(re.match(r"\d+", value)[0]) for value in asked)
        assert third == 2 * second == 4 * first


def test_every_rule_says_what_it_needs_and_a_cluster_may_have_no_gpus(tmp_path):
    call("typelens", "init", tmp_path)
    targets = "all", "encoder", "completer", "estimator", "word_detector", "timings", "overlays"
    plan = call("typelens", "run", "-d", tmp_path, *targets, "-n", "--resources", "gpu=0")
    jobs = [job for job in re.split(r"(?m)^rule ", plan) if "    log: " in job]
    assert len(jobs) > 100 and all("mem_mb=" in job and "runtime=" in job for job in jobs)
    assert "gpu=0" in plan and "gpu=1" not in plan


def test_libraries_keep_to_a_rules_threads(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")  # as Snakemake sets it
    counts = "cv2.getNumThreads(), pyarrow.cpu_count(), torch.get_num_threads()"
    assert call("python", "-c", f"import typelens, cv2, pyarrow, torch; print({counts})").split() == ["1"] * 3


@pytest.mark.slow
def test_the_demo_gives_the_same_on_slurm(tmp_path, slurm):
    for name, options in {"local": (), "cluster": (*ON_SLURM, "--jobs", 2)}.items():
        call("typelens", "init", tmp_path / name)
        call("typelens", "run", "-d", tmp_path / name, *options)
    assert artifacts(tmp_path / "cluster") == artifacts(tmp_path / "local")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("conda"), reason="needs conda")
def test_each_environment_builds_and_runs_its_rules(project, tmp_path, monkeypatch):
    monkeypatch.setenv("TYPELENS_CACHE", str(tmp_path / "cache"))
    configure(project, detection={"detector": "psenet"}, frames={"reads_per_second": 2})
    printed = call("typelens", "run", "-d", project, "--sdm", "conda", "--forceall")
    assert "Activating conda environment" in printed and "building the environment for mmocr" in printed
    assert "2 of 3 videos could be tracked" in (project / "results/report.html").read_text()
