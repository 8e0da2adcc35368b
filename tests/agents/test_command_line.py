"""`multilo-ls run`, `chat` and `models`, as a script drives them."""

import shutil
import signal
import subprocess
import sys

import pytest

from tests.chatting import PAPER, TEXT, until
from tests.projects import write_files
from tests.scripted_model import Fail, Say, ScriptedModel, call

CUT_VERY = call("edit_file", path=PAPER, old="very deep", new="deep")
RUN = ("run", "edit", PAPER, "-m", "Tighten it.")
# The command, in a process that is ended before it connects to anything but the endpoint.
FENCED = """
import os, sys
def fence(event, arguments):
    address = arguments[1] if event == "socket.connect" else arguments if event == "socket.getaddrinfo" else None
    if isinstance(address, tuple) and f"//{address[0]}:{address[1]}/" not in os.environ["MULTILO_API_BASE"]:
        print("Reached for", address, file=sys.stderr, flush=True)
        os._exit(99)
sys.addaudithook(fence)
from multilo_ls.cli import main
sys.exit(main())
"""


@pytest.fixture
def project(tmp_path):
    return write_files(tmp_path, {PAPER: TEXT, ".multilo/voice.md": "Be brief."})


def start(project, *arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-c", FENCED, *arguments], cwd=project, encoding="utf-8", **pipes)


def finish(process, typed=""):
    output, errors = process.communicate(typed, timeout=180)
    return process.returncode, output, errors


def test_a_run_reaches_only_its_endpoint_whatever_the_folder_and_the_environment_hold(project, model, monkeypatch):
    write_files(project, {".env": "OPENAI_API_KEY=sk-planted-0123456789\n"})
    model.will(Fail(429, "Slow down", {"Retry-After": "0"}), CUT_VERY, "One word went.")
    with ScriptedModel() as proxy:
        for name in ("NO_PROXY", "no_proxy", "TIKTOKEN_CACHE_DIR", "LITELLM_LOCAL_MODEL_COST_MAP", "LITELLM_MODE"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("HTTP_PROXY", proxy.url)
        status, output, errors = finish(start(project, *RUN, "--yes"))
    assert (status, (project / PAPER).read_text()) == (0, TEXT.replace("very ", "")), errors
    assert output.startswith("One word went.\n--- ")
    assert [line[:16] for line in errors.splitlines()][:3] == [
        "openai/scripted ",
        "· Editing paper.",
        "Changed paper.md",
    ]
    assert len(errors.splitlines()) == 4, errors
    assert "planted" not in str(model.headers)


def test_yes_does_not_raise_the_budget(project, model, monkeypatch):
    monkeypatch.setenv("MULTILO_TOKEN_BUDGET", "5000")
    model.otherwise = lambda _: call("search_project", text=f"word {len(model.requests)}")
    status, _, errors = finish(start(project, *RUN, "--yes"))
    assert (status, "The setting is token_budget." in errors) == (1, True)
    assert 0 < len(model.requests) < 4


def test_without_a_model_a_run_cannot_start(project):
    status, _, errors = finish(start(project, *RUN))
    assert (status, "MULTILO_MODEL" in errors) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="signals")
@pytest.mark.parametrize(("sign", "status"), [("SIGINT", 1), ("SIGKILL", -9)])
def test_an_interrupted_or_killed_run_is_resumed_in_the_chat(project, model, sign, status):
    model.will(CUT_VERY, Say(finish="silent"), "Nothing is left to do.")
    running = start(project, *RUN)
    assert model.hanging.wait(120)
    running.send_signal(getattr(signal, sign))
    assert finish(running)[0] == status
    status, output, _ = finish(start(project, "chat", "--resume"), "Go on.\n/undo\n")
    assert (status, model.results(), (project / PAPER).read_text()) == (0, ["Changed paper.md."], TEXT)
    assert "> Tighten it." in output
    assert "Nothing is left to do." in output


@pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")
async def test_the_chat_in_a_real_terminal(project, model, tmp_path_factory):
    def tmux(*arguments):
        return subprocess.run(["tmux", "-S", socket, *arguments], cwd=project, capture_output=True, text=True).stdout

    async def type_and_see(keys, text):
        tmux("send-keys", *keys)
        await until(lambda: text in tmux("capture-pane", "-p"))

    socket = tmp_path_factory.mktemp("t") / "s"
    asking = call("ask", question="Which part?", choices=["Ponds", "Reeds"])
    model.will(asking, CUT_VERY, Say("Deeper ponds hold more newts. " * 3 + "And", finish="hang"))
    tmux("new-session", "-d", "-x", "70", "-y", "50", sys.executable, "-m", "multilo_ls", "chat", PAPER)
    try:
        await until(lambda: "paper.md · openai/scripted · standard" in tmux("capture-pane", "-p"))
        await type_and_see(["Cut @pa"], "@paper.md")
        await type_and_see(["Tab", "Enter"], "Number (Enter for none):")
        await type_and_see(["1", "Enter"], "newts. Deeper\nponds hold more newts. And\n")
        await type_and_see(["C-c"], "-The pond was very deep in spring.\n+The pond was deep in spring.")
    finally:
        tmux("kill-server")
    assert model.results()[0] == "The writer chose: Ponds"


def test_a_model_is_chosen_and_listed(project, model, monkeypatch):
    model.pages["/v1/models"] = {"data": [{"id": "small", "owned_by": "vllm", "max_model_len": 16_000}]}
    monkeypatch.delenv("MULTILO_MODEL")
    assert "stays on this machine" in finish(start(project, "models", "use", "hosted_vllm/small"))[1]
    assert finish(start(project, "models"))[1] == "balanced\n* hosted_vllm/small  tools · local · 16k window · free\n"
