import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_personal_settings(tmp_path_factory, monkeypatch):
    """The developer's own model, keys and trust must not reach a test."""
    for name in os.environ:
        if (name.startswith("MULTILO_") and name != "MULTILO_CACHE_DIR") or name.endswith("_API_KEY"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("MULTILO_CONFIG_DIR", str(tmp_path_factory.mktemp("config")))


@pytest.fixture
def empty_cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("MULTILO_CACHE_DIR", str(folder))
    return folder
