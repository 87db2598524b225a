"""Runs that are killed, or fill the disk, need no repair."""

import os
import re
import signal
import time

import psutil
import pytest
from inputs import call, start
from projects import TINY, configure, planned

MODEL = "results/fonts/generators/fannet-l1/model.safetensors"


def wait_for(condition, run):
    while not (found := condition()):
        assert run.poll() is None, run.communicate()[0]
        time.sleep(0.02)
    return found


def test_killed_training_goes_on_from_its_checkpoint(project, installation):
    training = installation / "src/typelens/training.py"
    training.write_text(training.read_text().replace("CHECKPOINT_SECONDS = 60.0", "CHECKPOINT_SECONDS = 0.3"))
    configure(project, generator=TINY["generator"] | {"steps": 80})
    command = "typelens", "run", "-d", project, MODEL, "--allowed-rules", "train_generator"
    with start(*command, start_new_session=True) as run:
        wait_for(lambda: list(project.glob(".typelens/checkpoints/*/[0-9a-f]*.safetensors")), run)
        os.killpg(run.pid, signal.SIGKILL)
    assert not (project / MODEL).exists()
    call(*command)
    assert re.search("Resuming after step [1-9]", (project / "logs/train_generator/fannet-l1.log").read_text())
    assert (project / MODEL).exists() and not list(project.glob(".typelens/checkpoints/*/*"))


@pytest.mark.parametrize("victim", ["job", "snakemake"])
def test_a_killed_run_repeats_only_its_job_and_shows_no_old_report(project, finished, victim):
    [name] = (path.relative_to(project) for path in project.glob("results/videos/mute-*/detections.parquet"))
    with start("typelens", "run", "-d", project, name, "--force", "--cores", 2) as run:
        log = project / f"logs/detect_words/{name.parent.name}.log"
        wait_for(lambda: log.exists() and not log.stat().st_size, run)  # the script has started
        [script] = psutil.Process(run.pid).children()
        wait_for(lambda: len(script.children()) > 2, run)  # and so have its workers
        family = [script, *script.children()]
        (script if victim == "job" else run).kill()
        assert all(alive.status() == psutil.STATUS_ZOMBIE for alive in psutil.wait_procs(family, 10)[1])
        run.communicate()
    assert not (project / name).exists()
    assert not (project / "results/report.html").exists() and (project / "results/report.outdated.html").exists()
    jobs = planned(project)
    assert jobs["detect_words"] == 1 and not {"tag_music", "catalog"} & set(jobs)
    call("typelens", "run", "-d", project, name)
    assert (project / name).read_bytes() == (finished / name).read_bytes()


def test_a_full_disk_leaves_no_part_of_an_artifact(project):
    """A limit on the size of files stands in for the disk."""
    full = "prlimit", "--fsize=200000", "typelens", "run", "-d", project
    assert "File too large" in call(*full, "--forcerun", "report", succeeds=False)
    assert not (project / "results/report.html").exists() and not list(project.rglob(".partial*"))
    assert planned(project) == {"report": 1}
    call("typelens", "run", "-d", project)
    assert [path.name for path in project.glob("results/*.html")] == ["report.html"]
