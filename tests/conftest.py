import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from multilo_ls.models import ondevice
from multilo_ls.project.folders import cache_folder
from multilo_ls.project.settings import SERVICE_NAMES
from tests.scripted_model import ScriptedModel

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_personal_settings(tmp_path_factory, monkeypatch):
    """The developer's own model, keys and trust must not reach a test."""
    for name in os.environ:
        if (name.startswith("MULTILO_") and name != "MULTILO_CACHE_DIR") or name.endswith("_API_KEY"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("MULTILO_CONFIG_DIR", str(tmp_path_factory.mktemp("config")))
    monkeypatch.setenv("MULTILO_LOCAL_SERVERS", "[]")
    monkeypatch.setenv("MULTILO_SERVICES", json.dumps(dict.fromkeys(SERVICE_NAMES, "")))
    monkeypatch.setenv("MULTILO_ZOTERO_DIR", str(tmp_path_factory.mktemp("zotero")))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.null.Keyring")


@pytest.fixture(scope="session", autouse=True)
def cache_of_the_tests(tmp_path_factory):
    """Only the judge is shared with the developer's own cache, so no score from an earlier run is reused."""
    judge, cache = cache_folder() / "judge", tmp_path_factory.mktemp("cache")
    judge.mkdir(parents=True, exist_ok=True)
    (cache / judge.name).symlink_to(judge)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MULTILO_CACHE_DIR", str(cache))
        yield


@pytest.fixture
def model(monkeypatch):
    """A scripted endpoint that is the chosen model, in this process and in any that it starts."""
    with ScriptedModel() as scripted:
        monkeypatch.setenv("MULTILO_MODEL", "openai/scripted")
        monkeypatch.setenv("MULTILO_API_BASE", f"{scripted.url}/v1")
        yield scripted


@pytest.fixture(scope="session")
def judge():
    """The real on-device judge, which is downloaded if this machine doesn't have it yet."""
    if not ondevice.is_installed():
        subprocess.run([sys.executable, "-c", "from multilo_ls.models import ondevice; ondevice.install()"], check=True)


@pytest.fixture
def example(tmp_path):
    """A copy of the example project."""
    return Path(shutil.copytree(Path(__file__).parents[1] / "examples" / "ponds", tmp_path / "ponds"))


@pytest.fixture
def empty_cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("MULTILO_CACHE_DIR", str(folder))
    return folder
