import socket
import sys

import pytest

from multilo_ls.models.client import litellm
from tests.chatting import talk
from tests.scripted_model import ScriptedModel

__all__ = ["talk"]


@pytest.fixture
def other():
    with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture(autouse=True)
def no_backoff(monkeypatch):
    monkeypatch.setattr("multilo_ls.models.gate.random.uniform", lambda *_: 0.001)


@pytest.fixture(params=["openai", "anthropic", "hosted_vllm"])
def wire(request, model, monkeypatch):
    """The scripted endpoint, by each of the three ways that litellm has to it."""
    monkeypatch.setenv("MULTILO_MODEL", f"{request.param}/scripted")
    monkeypatch.setenv("MULTILO_API_BASE", model.url + "/v1" * (request.param != "anthropic"))
    return model


@pytest.fixture
def listed():
    """Finds a current model in litellm's table by its traits, so that no test depends on a name."""

    def find(provider, *traits):
        rows = litellm().model_cost.items()
        return next(
            (name, row)
            for name, row in rows
            if (row.get("litellm_provider"), row.get("mode")) == (provider, "chat")
            and "deprecation_date" not in row
            and not name.startswith("ft:")
            and all(map(row.get, ("supports_function_calling", *traits)))
        )

    return find


class _Fence:
    """Refuses, before it is made, any connection to a port that this test has not opened itself."""

    ports = strays = None

    def __call__(self, event, arguments):
        if self.ports is None:
            return
        if event == "socket.bind":
            self.bound.append(arguments[0])
        address = arguments[1] if event == "socket.connect" else arguments if event == "socket.getaddrinfo" else None
        if isinstance(address, tuple):
            self.ports.update(
                one.getsockname()[1] for one in self.bound if one.fileno() >= 0 and one.family == socket.AF_INET
            )
            if address[0] not in ("127.0.0.1", b"127.0.0.1") or address[1] not in self.ports:
                self.strays.append(address[:2])
                raise ConnectionRefusedError


_fence = _Fence()
sys.addaudithook(_fence)


@pytest.fixture(autouse=True)
def fence():
    _fence.ports, _fence.bound, _fence.strays = set(), [], []
    yield
    _fence.ports = None
    assert not _fence.strays
