"""`typelens prune` and `typelens fetch`."""

import shutil
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import timm
import torch
from inputs import call, font

from typelens.fingerprint import file_hash
from typelens.pretrained import SMALL_VIT, from_timm
from typelens.weights import MUSICNN, fetch
from typelens.workflow.state import taking_part


@pytest.fixture
def project(tmp_path, clip):
    for name in ("videos/kept", "videos/gone"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        for source in (clip[0], clip[0].with_suffix(".txt")):
            shutil.copy(source, (tmp_path / name).with_suffix(source.suffix))
    (tmp_path / "fonts").mkdir()
    for stem in ("Abel-Regular", "Anton-Regular", "Arvo-Regular", "Lato-Bold"):
        shutil.copy(font(stem), tmp_path / "fonts")
    (tmp_path / "config").mkdir()
    (tmp_path / "config/config.yaml").write_text("{fonts: {path: fonts}, videos: {path: videos}}")
    return tmp_path


def files(folder):
    return {path for name in ("results", "logs") for path in (folder / name).rglob("*") if path.is_file()}


def test_prune_removes_what_belonged_to_removed_inputs_and_nothing_else(project):
    call("typelens", "run", "-d", project, "--until", "tag_music", "glyphs")
    (project / "results/videos/my notes").mkdir()
    (project / "results/videos/my notes/a.txt").write_text("mine")
    before = files(project)
    assert "Removed 0 files" in call("typelens", "prune", "-d", project)
    (project / "videos/gone.mp4").unlink()
    (project / "config/config.yaml").write_text("{fonts: {path: fonts, shards: 1}, videos: {path: videos}}")
    assert "taggram.parquet" in call("typelens", "prune", "-n", "-d", project) and files(project) == before
    call("typelens", "prune", "-d", project)
    removed = {path for path in before if "gone-" in str(path) or path.match("00[1-7].parquet")}
    assert {path.parent.name for path in removed} > {"faces", "tag_music"}
    assert files(project) == before - removed and not list(project.glob("results/videos/gone-*"))
    (project / "config/config.yaml").write_text("fonts: {path: fonts, shards: 1}")
    assert "Removed 0 files" in call("typelens", "prune", "-d", project)


def test_prune_waits_for_a_running_workflow_but_not_for_a_killed_one(project, monkeypatch):
    monkeypatch.chdir(project)
    (project / ".snakemake/locks").mkdir(parents=True)
    with taking_part():
        (project / ".snakemake/locks/0.output.lock").touch()
        assert "is running" in call("typelens", "prune", succeeds=False)
    assert "Removed 0 files" in call("typelens", "prune")


def test_jobs_that_fetch_at_once_leave_a_sound_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TYPELENS_CACHE", str(tmp_path))
    with ThreadPoolExecutor(3) as pool:
        assert set(map(file_hash, pool.map(fetch, [MUSICNN] * 3))) == {MUSICNN.sha256}
    assert [path.name for path in tmp_path.iterdir()] == [MUSICNN.filename]


def test_after_fetch_nothing_reaches_out(project, monkeypatch):
    fetched = call("typelens", "fetch", "-d", project)
    assert all(f"{name}: ready" in fetched for name in ("musicnn", "short_vit", "resnet18.a1_in1k", "vgg16.tv_in1k"))
    with socket.create_server(("127.0.0.1", 0)) as server:
        callers, address = [], f"http://127.0.0.1:{server.getsockname()[1]}"
        threading.Thread(target=lambda: callers.append(server.accept()[0].close()), daemon=True).start()
        for name in ("HF_ENDPOINT", "PIP_INDEX_URL"):
            monkeypatch.setenv(name, address)
        assert call("typelens", "fetch", "-d", project).count("ready") == fetched.count("ready")
        assert not callers


def test_cached_weights_are_those_that_timm_itself_loads():
    theirs = timm.create_model(SMALL_VIT, pretrained=True, in_chans=1, num_classes=0, img_size=64, patch_size=8)
    ours = from_timm(SMALL_VIT, True, img_size=64, patch_size=8)
    torch.testing.assert_close(ours.state_dict(), theirs.state_dict())
