import re

import pytest

from tests.projects import bibtex

WITH_TEXT = """
@article{fern2018, title = {Ferns}, year = 2018, abstract = {Ferns grow by ponds.}}
@article{birch2020, title = {Birches}, year = 2020, file = {birch.txt}}
"""


def examine(folder):
    """By topic, what was found and then the advice."""
    found = re.findall(r"^(\w+) +(.*(?:\n +.*)?)", folder.run("doctor"), re.MULTILINE)
    assert folder.status == 0
    return {topic: " ".join(text.split()) for topic, text in found}


def test_it_says_what_was_found_and_what_to_do_about_each_gap(folder):
    text = "Ponds [@fern2018; @alder2019]. Ferns [@fern2018]. Birches [@birch2020]. Newts [@newt2091].\n"
    folder.write(
        {"paper.md": text, "refs.bib": bibtex("alder2019") + WITH_TEXT, "birch.txt": "Birches grow by ponds. " * 400}
    )
    said = examine(folder)
    assert said["Manuscripts"] == "5 citations in paper.md."
    assert said["Library"] == "3 references in refs.bib."
    assert said["Findings"] == "1 unknown-key. `multilo-ls check` shows them."
    assert said["Sources"].startswith("Of 3 cited: 1 with an abstract or notes, 1 with no text, 1 with full text.")
    assert "Add PDFs, first for alder2019, fern2018." in said["Sources"]
    assert said["Judge"].startswith("Not installed. `multilo-ls check` downloads it")
    assert "multilo-ls models use NAME" in said["Model"]
    assert "sandbox" in said["Sandbox"]
    assert not (folder.root / ".multilo").exists()


def test_a_code_repository_has_no_manuscript(folder):
    folder.write({"README.md": "Thanks to @alder and [@birch](https://example.org).\n", "main.py": "@cache\n"})
    said = examine(folder)
    assert said["Manuscripts"].startswith("None that cites anything. Run this in")
    assert "Findings" not in said


def test_a_wrong_setting_is_named(folder):
    folder.write({".multilo/config.toml": "token_buget = 5\n"})
    assert (
        'no setting "token_buget" (in .multilo/config.toml). Did you mean "token_budget"?'
        in examine(folder)["Settings"]
    )


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ("exclude = ['old\\']", '"exclude.0" in .multilo/config.toml is wrong'),
        ("local_only = ['!']", '"local_only.0" in .multilo/config.toml is wrong'),
        ("triggers = [{on = 'save', files = 'a\\', agent = 'edit'}]", '"triggers.0.files"'),
        ("local_only = 'interviews'", "should be a list"),
        ("permissions = {run-native = 'deny'}", 'no tool "run-native", but there is "run_native"'),
    ],
)
def test_a_setting_that_could_not_work_is_named(folder, setting, said):
    folder.write({".multilo/config.toml": setting})
    assert said in examine(folder)["Settings"]


def test_settings_that_wait_for_trust_are_mentioned(folder):
    folder.write({".multilo/config.toml": "mode = 'deep'\n"})
    assert "multilo-ls trust" in examine(folder)["Trust"]


def test_a_local_model_that_does_not_answer(folder, model, monkeypatch):
    monkeypatch.setenv("MULTILO_MODEL", "hosted_vllm/small")
    assert f"Nothing answers at {model.url}" in examine(folder)["Model"]
    model.pages["/v1/models"] = {"data": [{"id": "small", "owned_by": "vllm"}]}
    assert "Nothing answers" not in examine(folder)["Model"]


def test_a_hosted_model_without_its_key(folder, monkeypatch):
    monkeypatch.setenv("MULTILO_MODEL", "openai/gpt-4o")
    assert "OPENAI_API_KEY is not set" in examine(folder)["Model"]
