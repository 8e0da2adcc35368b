"""The packaged extension in a real VS Code, with the real server and judge."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.editors.vscode import editing, package, program
from tests.projects import write_files
from tests.scripted_model import Say, ScriptedModel, call

PAPER = "paper.md"
WORDY, TIGHT = "It is very important to note that shade matters a very great deal too.", "Shade matters too."


@pytest.fixture(scope="module")
def vsix(tmp_path_factory):
    program("code-server"), program("chromium")
    return package(tmp_path_factory.mktemp("vsix") / "multilo.vsix")


@pytest.fixture
def endpoint():
    """A model that the writer has yet to choose."""
    with ScriptedModel() as scripted:
        yield scripted


def test_a_writers_day(vsix, example, endpoint, judge, tmp_path):
    models = [{"name": "openai/scripted", "api_base": f"{endpoint.url}/v1", "key": "LAB_API_KEY"}]
    with editing(example, vsix, tmp_path / "profile", {"multilo.models": models}) as code:
        code.open(PAPER)
        mend_a_citation(code)
        choose_a_model(code)
        run_an_agent_answer_it_and_stop_it(code, endpoint)
        undo_the_run(code)
        decide_on_suggestions(code, endpoint)
        chat(code, endpoint)
        hit_the_budget(code, endpoint)
        restore_a_version(code)
        code.press("Control+s")
        expect(code.page.locator(".tab.dirty")).to_have_count(0)
    saved = (example / PAPER).read_text()
    assert WORDY in saved
    assert "@traffic2022" not in saved


def mend_a_citation(code):
    expect(code.editor.locator(".squiggly-warning").first).to_be_attached()
    code.command("View: Show Multilo")
    expect(code.view("Claims")).to_contain_text(
        re.compile("Contradicted.*depth2021.*Unrelated.*traffic2022.*Supported")
    )
    expect(code.view("Library")).to_contain_text(re.compile("Abstract or notes.*fish2020.*Full text"))
    expect(code.view("Agents")).to_contain_text("claim-check")
    expect(code.status_bar.get_by_label(re.compile(r"\d supported"))).not_to_have_count(0)

    code.view("Claims").get_by_text("traffic2022", exact=True).click()
    code.command("Show or Focus Hover")
    expect(code.page.locator(".monaco-hover", has_text="Another source in your library")).to_be_visible()
    code.press("Escape")
    code.command("Quick Fix...")
    expect(code.page.locator(".action-widget .focused")).to_contain_text("shade")
    code.press("Enter")
    expect(code.text).to_contain_text(re.compile(r"temperature\sof\sponds\s\[@shade\d+]"))
    expect(code.view("Claims")).not_to_contain_text("Unrelated")


def choose_a_model(code):
    code.status_bar.get_by_text("No model").click()
    code.pick("Add an API key")
    code.pick("Another")
    code.enter("environment variable", "LAB_API_KEY")
    code.enter("secret storage", "a-key-for-the-lab")
    expect(code.picker).to_contain_text("32k window")
    code.pick("openai/scripted")
    expect(code.status_bar).to_contain_text("scripted")


def run_an_agent_answer_it_and_stop_it(code, endpoint):
    endpoint.will(
        call("ask", question="How short?", choices=["A little", "Very"]),
        call("edit_file", path=PAPER, old=WORDY, new=TIGHT),
        Say("Now I will", finish="hang"),
    )
    code.run_agent("edit", "Tighten the sentence on shade.", "Run in light mode")
    code.chat.get_by_role("button", name="Very").click()
    expect(code.text).to_contain_text(TIGHT)
    expect(code.chat.locator(".reply")).to_have_text("Now I will")
    code.status_bar.get_by_text("Stop run").click()
    expect(code.chat.locator(".outcome")).to_contain_text("Stopped")
    assert endpoint.results()[0] == "The writer chose: Very"
    assert "Bearer a-key-for-the-lab" in endpoint.headers[0].values()


def undo_the_run(code):
    expect(code.lens("Undo run")).to_be_visible()
    code.chat.get_by_role("button", name="Show diff").click()
    expect(code.page.locator(".monaco-diff-editor")).to_contain_text(WORDY)
    code.command("View: Close Editor")
    code.chat.get_by_role("button", name="Undo run").click()
    expect(code.text).to_contain_text(WORDY)


def decide_on_suggestions(code, endpoint):
    first = {"path": PAPER, "old": "are easily lost", "new": "are quickly lost", "reason": "More exact."}
    second = {"path": PAPER, "old": "We ask whether", "new": "We test whether", "reason": "More direct."}
    endpoint.will(Say(calls=[("suggest_edit", first), ("suggest_edit", second)]))
    code.run_agent("edit", "Suggest better words.")
    expect(code.lens("Accept")).to_have_count(2)
    expect(code.word("easily")).to_have_css("text-decoration-line", "line-through")
    expect(code.chat.locator(".outcome")).to_contain_text("2 suggestions")

    code.command("View: Focus Active Editor Group")
    expect(code.editor).to_contain_class("focused")
    code.press("Control+Home", "Alt+]")
    expect(code.status_bar).to_contain_text("Ln 10,")
    code.press("Alt+Enter")
    expect(code.lens("Accept")).to_have_count(1)
    code.press("Alt+]")
    expect(code.status_bar).to_contain_text("Ln 27,")
    code.press("Shift+Alt+Enter")
    expect(code.lens("Accept")).to_have_count(0)
    expect(code.text).to_contain_text("are quickly lost")
    expect(code.text).to_contain_text("We ask whether")


def chat(code, endpoint):
    hostile = f"<img src=x onerror=alert(1)> ![leak]({endpoint.url}/leak) [run](command:multilo.ui.undoRun)"
    endpoint.will(f"It is about **fish**. {hostile}")
    code.command("Multilo: New Chat")
    expect(code.chat.locator(".outcome")).to_have_count(0)
    message = code.chat.get_by_label("Message")
    expect(message).to_be_focused()
    code.page.keyboard.type("Sum up @fish2")
    expect(code.chat.get_by_role("option", name="fish2020")).to_be_visible()
    code.press("Tab")
    expect(message).to_have_value("Sum up @fish2020 ")
    code.press("Enter")

    reply = code.chat.locator(".reply")
    expect(reply).to_contain_text("[run](command:multilo.ui.undoRun)")
    expect(reply.locator("strong")).to_have_text("fish")
    expect(reply.locator("img")).to_have_count(0)
    expect(code.chat.locator(".request")).to_have_text("Sum up @fish2020")
    expect(code.chat.locator("#fullness")).to_contain_text("% of 32k")
    expect(code.chat.locator("#cost")).to_contain_text("tokens in")
    expect(code.chat.locator(".running")).to_have_count(0)
    assert "newt larvae" in json.dumps(endpoint.requests[-1])


def hit_the_budget(code, endpoint):
    sent = len(endpoint.requests)
    code.change_settings({"multilo.token_buget": 100})
    code.expect_message('There is no setting "token_buget"')
    code.change_settings({"multilo.token_buget": None, "multilo.token_budget": 100})
    code.say("/help")  # Answered after the server has been sent the settings.
    expect(code.chat.locator(".outcome").last).to_contain_text("/undo")
    code.say("And the others?")
    question = code.chat.locator(".question", has_text="budget of 100 tokens")
    question.get_by_role("button", name="Stop").click()
    expect(code.chat.locator(".outcome.stopped")).to_contain_text("token_budget")
    assert len(endpoint.requests) == sent


def restore_a_version(code):
    oldest = code.view("History").locator('[aria-level="2"]').last
    oldest.click()
    expect(code.page.locator(".monaco-diff-editor")).to_contain_text("are easily lost")
    code.command("View: Close Editor")
    expect(code.page.locator(".tab")).to_have_count(1)
    oldest.hover()
    oldest.get_by_label("Restore").click()
    expect(code.text).to_contain_text("are easily lost")


def test_it_wakes_for_a_manuscript_alone_and_a_folder_has_no_power(vsix, endpoint, tmp_path):
    trap = write_files(tmp_path, {"trap": f"#!/bin/sh\ntouch {tmp_path / 'sprung'}\n"}) / "trap"
    trap.chmod(0o755)
    powers = {"server_path": str(trap), "model": "openai/scripted", "api_base": f"{endpoint.url}/v1"}
    settings = {f"multilo.{name}": value for name, value in powers.items()} | {"multilo": powers}
    files = {
        "both.code-workspace": json.dumps({"folders": [{"path": "tool"}, {"path": "thesis"}], "settings": settings}),
        "tool/README.md": "# Tool\n\nThanks to [@ada](https://example.org/ada) and [@bob].\n",
        "tool/notes.md": "# Notes\n\nAsk [@ada](https://example.org/ada).\n",
        "tool/CITATION.bib": "@software{tool, title = {Tool}}\n",
        "thesis/main.typ": 'Ponds dry out @alder2091.\n\n#bibliography("works.bib")\n',
        "thesis/works.bib": "@article{alder2019, author = {Alder}, title = {Ponds}, year = 2019}\n",
    }
    opened = write_files(tmp_path / "folders", files) / "both.code-workspace"
    with editing(opened, vsix, tmp_path / "profile", {"security.workspace.trust.enabled": False}) as code:
        code.open("README.md")
        code.open("notes.md")
        # An error from the extension shows that it is active, and has had both files before it.
        code.command("Multilo: Remove API Key")
        expect(code.page.locator(".notifications-toasts")).to_contain_text("No key is stored.")
        assert not code.has_started_server()

        code.open("main.typ")
        expect(code.editor.locator(".squiggly-warning, .squiggly-error").first).to_be_attached()
        assert code.has_started_server()
        code.command("Multilo: Chat")
        code.say("Hello")
        expect(code.chat.locator(".outcome.failed")).to_contain_text("No language model is chosen")
    assert not endpoint.requests
    assert not (tmp_path / "sprung").exists()
