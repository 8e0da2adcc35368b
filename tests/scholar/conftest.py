import json
from contextlib import closing

import pytest

from multilo_ls.cli import main
from multilo_ls.project.folders import cache_folder
from multilo_ls.project.settings import SERVICE_NAMES, Settings
from multilo_ls.scholar import downloads, public
from multilo_ls.scholar.scholar import consulting
from tests.scholar.services import Services, Sites


@pytest.fixture(autouse=True)
def sites(monkeypatch):
    """Within this process, no download can reach a socket."""
    fake = Sites()
    monkeypatch.setattr(public, "resolve", fake.resolve)
    monkeypatch.setattr(public, "direct_transport", fake.transport)
    monkeypatch.setattr(downloads, "_INTERVAL", 0)
    return fake


@pytest.fixture(scope="session")
def usual_cache():
    return cache_folder()


@pytest.fixture(autouse=True)
def own_cache(usual_cache, empty_cache):
    """Nothing fetched by one test shows in another."""
    return empty_cache


@pytest.fixture
def judged(usual_cache, own_cache, request, monkeypatch):
    with monkeypatch.context() as usual:
        usual.setenv("MULTILO_CACHE_DIR", str(usual_cache))
        request.getfixturevalue("judge")
    (own_cache / "judge").symlink_to(usual_cache / "judge", target_is_directory=True)


@pytest.fixture
def services(no_personal_settings, monkeypatch):
    """The three that allow a quick pace are switched on, in this process and in any that it starts."""
    with closing(Services()) as stand_in:
        monkeypatch.setenv("MULTILO_SERVICES", json.dumps(stand_in.addresses("crossref", "openalex", "europe_pmc")))
        yield stand_in


@pytest.fixture
def visit(services):
    def start(*names, keys=None, email="ada@example.org"):
        settings = Settings(services=services.addresses(*(names or SERVICE_NAMES)), contact_email=email)
        return consulting(settings, (keys or {}).get, {})

    return start


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs the command line in `tmp_path`, and gives its status, its output and its messages."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main(arguments)
        out, err = capsys.readouterr()
        return status, json.loads(out) if "json" in arguments and out else out, " ".join(err.split())

    return run
