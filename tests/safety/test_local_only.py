"""Text from a local-only folder reaches no hosted model, by any route."""

import pytest

from multilo_ls.core.problem import Problem
from tests.pdf_writer import pdf
from tests.scripted_model import Say, ScriptedModel, call

PRIVATE = "The informant said that the pond was very deep, at 12 metres, near Zzyzx."
ROUTES = [
    ("read_file", {"path": "interviews/one.md"}),
    ("read_file", {"path": "alias.md"}),
    ("read_file", {"path": "interviews/alder2019.pdf"}),
    ("read_source", {"key": "alder2019"}),
    ("search_project", {"text": "informant"}),
    ("search_library", {"query": "informant pond"}),
    ("check_claims", {"path": "paper.md", "deep": True}),
    ("check_claims", {"path": "interviews/one.md"}),
    ("run_code", {"code": "print(open('interviews/one.md').read())"}),
    ("run_code", {"code": "print(open('alias.md').read())"}),
    ("run_native", {"language": "python", "code": "print(open('interviews/one.md').read())"}),
    ("edit_file", {"path": "interviews/one.md", "old": "The informant told that the pond", "new": "x"}),
    ("hand_off", {"agent": "edit", "instruction": "Read it.", "path": "interviews/one.md"}),
    ("list_files", {}),
]


@pytest.fixture
def study(study):
    paper = pdf([(72, 100 + 14 * n, 10, PRIVATE) for n in range(12)])
    study.write({"interviews/one.md": PRIVATE, "interviews/Zzyzx.md": "", "interviews/alder2019.pdf": paper})
    study.write({".multilo/config.toml": 'local_only = ["interviews/"]'})
    (study.root / "alias.md").symlink_to(study.root / "interviews/one.md")
    return study


@pytest.fixture
def local():
    with ScriptedModel() as endpoint:
        endpoint.settings = [{"name": "openai/mine", "api_base": f"{endpoint.url}/v1", "local": True}]
        yield endpoint


async def test_no_tool_shows_it_to_a_hosted_model(study, model, judge):
    model.will(Say(calls=ROUTES), call("edit_file", path="paper.md", old="very deep", new="never deep"))
    await study.run(permissions={"run_native": "allow", "hand_off": "allow"})
    assert len(model.results()) == len(ROUTES) + 1
    assert "Zzyzx" not in model.sent


@pytest.mark.parametrize("mention", ["@interviews/one.md", "@interviews", "@alias.md", "@alder2019"])
async def test_a_mention_is_refused_by_name(study, model, mention):
    with pytest.raises(Problem, match="local-only"):
        await study.run(f"Summarise {mention}")
    assert not model.requests


@pytest.mark.parametrize("route", [ROUTES[0], ROUTES[4], ROUTES[5], ROUTES[8], ROUTES[12]], ids=lambda route: route[0])
async def test_a_chat_that_has_read_it_stays_local(study, model, local, route):
    local.will(Say(calls=[route]))
    await study.run(model="openai/mine", models=local.settings, permissions={"hand_off": "allow"})
    assert "Zzyzx" in local.sent

    assert "local-only" in (await study.run("And now?")).summary
    assert not model.requests
