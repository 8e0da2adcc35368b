"""Installing the judge, and living without it. A fresh process shows what is loaded."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import huggingface_hub
import pytest

from multilo_ls.core.problem import Problem
from multilo_ls.models import ondevice
from multilo_ls.models.ondevice import hub, installation
from tests.claims.checking import verdicts

CHECK = """
from tests.claims.checking import abstract, verdicts
print(verdicts("Hybrid work reduced resignations [@remote].", {"remote": abstract("remote")})[0].label)
print("onnxruntime" in sys.modules)
"""
INSTALL = "from multilo_ls.models import ondevice; ondevice.install(); print(ondevice.is_installed())"


def start(code, **variables):
    return subprocess.Popen(
        [sys.executable, "-c", f"import os, sys\n{code}"],
        cwd=Path(__file__).parents[2],
        env=os.environ | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def run(code, **variables):
    return start(code, **variables).communicate()[0].split()


@pytest.fixture
def own_copy(judge, monkeypatch, tmp_path):
    """The installed judge, in a cache of this test's own."""
    installed = installation.folder()
    monkeypatch.setenv("MULTILO_CACHE_DIR", str(tmp_path))
    shutil.copytree(installed, installation.folder())
    yield installation.folder()
    shutil.rmtree(tmp_path, ignore_errors=True)


def test_without_the_judge_the_closest_passage_is_still_shown(sources, empty_cache):
    (verdict,) = verdicts("Hybrid work reduced resignations [@remote].", sources)
    assert (verdict.label, verdict.reason) == ("unverified", "no-judge")
    assert "reduced resignations" in verdict.evidence[0].text
    assert not any(empty_cache.iterdir())


def test_telemetry_is_off_before_anything_heavy_is_imported():
    code = """
import multilo_ls.claims.claim, multilo_ls.claims.verdict
from multilo_ls.models import ondevice
ondevice.is_installed()
print(os.environ["ORT_DISABLE_TELEMETRY"], {"numpy", "onnxruntime", "huggingface_hub", "tantivy"} & {*sys.modules})
from huggingface_hub import constants
print(constants.HF_HUB_DISABLE_TELEMETRY)
"""
    assert run(code, ORT_DISABLE_TELEMETRY="0", HF_HUB_DISABLE_TELEMETRY="0") == ["1", "set()", "True"]


def test_two_installs_at_once_use_the_hubs_cache_and_replace_a_half_finished_one(judge, empty_cache):
    installation.folder().mkdir(parents=True)
    (installation.folder() / "nli.weights").write_text("cut short")
    assert not ondevice.is_installed()
    both = [start(INSTALL, HF_HUB_OFFLINE="1") for _ in range(2)]
    assert [process.communicate()[0].split() for process in both] == [["True"], ["True"]]
    shutil.rmtree(empty_cache)


def test_no_connection_is_a_problem_with_a_message(empty_cache, tmp_path):
    said = " ".join(run(INSTALL, HF_HUB_OFFLINE="1", HF_HUB_CACHE=str(tmp_path)))
    assert "Problem: The judge could not be downloaded from huggingface.co" in said
    assert not ondevice.is_installed()


def test_a_download_with_the_wrong_checksum_is_fetched_again_and_then_refused(monkeypatch, tmp_path):
    asked = []
    (tmp_path / "file").write_text("something else")

    def download(*_, force_download, **__):
        asked.append(force_download)
        return tmp_path / "file"

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    with pytest.raises(Problem, match="damaged"):
        hub.fetch(hub.TOPIC_TOKENIZER)
    assert asked == [False, True]


def test_a_damaged_model_is_reported_and_counts_as_not_installed(own_copy):
    graph = own_copy / "nli.onnx"
    graph.write_bytes(bytes(graph.stat().st_size))
    assert "damaged." in run(CHECK)
    assert not ondevice.is_installed()


def test_a_recheck_loads_no_model_and_a_damaged_cache_only_costs_time(own_copy, tmp_path):
    assert run(CHECK) == ["supported", "True"]
    assert run(CHECK) == ["supported", "False"]
    for part in (tmp_path / "scores").iterdir():
        part.write_bytes(b"not a database" * 500)
    assert run(CHECK) == ["supported", "True"]
    assert run(CHECK) == ["supported", "False"]
