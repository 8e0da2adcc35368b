"""`multilo-ls check` on the example project, in each format."""

import json
import re
import shlex
import sys
from pathlib import Path

import pytest
import yaml
from bs4 import BeautifulSoup

from tests.claims.command import rows_by_line, run_check
from tests.projects import write_files
from tests.server.writer import editing

pytestmark = pytest.mark.usefixtures("judge")

HOSTILE = "<script>alert(1)</script> [link](x) {0}"
REEDS_LINE = 21


def test_text_reads_like_a_compiler_and_counts_what_was_not_checked(example):
    done = run_check(example)
    assert done.returncode == 1
    assert re.search(
        r"paper.md:19:59: warning: depth2021 gives 26%, not 62%. \[contradicted\]\n"
        r" +19 \| .*62% dried.*\n +\| +\^{9}\n +=.*depth2021, p. \d: “.*26%",
        done.stdout,
    )
    assert done.stdout.endswith(
        "4 warnings in 1 file.\n6 citations: 2 supported, 3 flagged, 1 not checked (1 not in the library).\n"
    )


def test_json_has_the_fields_of_the_contract_and_no_others(example):
    report = json.loads(run_check(example, "--format", "json").stdout)
    assert list(report) == ["citations", "findings"]
    assert report["citations"][2] | {"evidence": report["citations"][2]["evidence"][0].keys()} == {
        "file": "paper.md",
        "line": 17,
        "column": 65,
        "key": "traffic2022",
        "claim": "Shade from trees lowers the summer water temperature of ponds.",
        "verdict": "unrelated",
        "reason": None,
        "evidence": {"key", "page", "text"},
        "stronger": "shade2022",
    }
    for finding in report["findings"]:
        assert list(finding) == ["file", "line", "column", "severity", "code", "key", "message"]
        assert finding["key"] in finding["message"]


@pytest.fixture
def hostile(example):
    source = {"id": "a", "title": "Oaks", "abstract": f"Oaks shade 40% of the pavement {HOSTILE} in summer."}
    paper = "---\nbibliography: a.json\n---\n\nOaks shade 70% of the pavement \\<img src=x\\> in summer [@a].\n"
    return write_files(
        example, {"a.json": json.dumps([source]), "my <oaks>.md" if sys.platform != "win32" else "my oaks.md": paper}
    )


def test_sarif_places_each_finding_and_keeps_text_from_becoming_links(hostile):
    log = json.loads(run_check(hostile, "--format", "sarif").stdout)
    [run] = log["runs"]
    assert log["version"] == "2.1.0"
    assert {rule["id"] for rule in run["tool"]["driver"]["rules"]} == {one["ruleId"] for one in run["results"]}
    first = run["results"][0]
    place = first["locations"][0]["physicalLocation"]
    assert (first["ruleId"], first["level"], place["region"]["startLine"]) == ("contradicted", "warning", 5)
    assert place["artifactLocation"]["uri"].startswith("my%20")
    assert r"\[link\](x) {{0}}" in first["message"]["text"]


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such a name.")
def test_sarif_names_a_file_whose_name_is_not_utf8(example):
    (example / "paper.md").rename(example / "caf\udce9.md")
    assert '"uri": "caf%E9.md"' in run_check(example, "--no-claims", "--format", "sarif").stdout


def test_the_page_sets_each_claim_beside_its_passage_and_loads_nothing(hostile):
    page = BeautifulSoup(run_check(hostile, "--format", "html").stdout, "html.parser")
    assert not page.select("script, img, link, a, [src]")
    assert len(page.select("article")) == 7
    first = page.select_one("article")
    assert "<img src=x>" in first.select_one(".claim").text
    assert "[link](x) {0}" in first.select_one("blockquote").text


def test_a_clean_project_passes_and_a_missing_file_cannot_be_checked(example):
    write_files(example, {"paper.md": "Ponds with fish hold fewer newt larvae [@fish2020].\n"})
    assert run_check(example).returncode == 0
    done = run_check(example, "absent.md")
    assert (done.returncode, done.stdout, "absent.md" in done.stderr) == (2, "", True)


def test_without_a_way_to_get_the_judge_the_rest_is_reported(example, empty_cache, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HUB_CACHE", str(empty_cache / "hub"))
    done = run_check(example, "--format", "json")
    assert (done.returncode, "could not be downloaded" in done.stderr) == (2, True)
    assert rows_by_line(done)[REEDS_LINE]["reason"] == "no-judge"
    assert "unknown-key" in done.stdout

    done = run_check(example, "--no-claims", "--format", "json")
    assert (done.returncode, done.stderr) == (1, "")
    assert {row["verdict"] for row in rows_by_line(done).values()} == {None}


def test_an_unchanged_project_is_rechecked_without_a_model(example, monkeypatch):
    first = run_check(example, "--format", "json")
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    again = run_check(example, "--format", "json")
    assert again.stdout == first.stdout
    assert "multilo_ls.claims.check" in again.stderr
    assert "onnxruntime" not in again.stderr


async def test_the_authors_decision_holds_until_the_source_changes(example):
    async with editing(example) as writer:
        writer.open("paper.md")
        await writer.sees("paper.md", "weak", "reeds2023")
        await writer.act("paper.md", "reeds2023", "I checked this")
    done = run_check(example)
    assert ("[weak]" in done.stdout, "1 checked by you" in done.stdout) == (False, True)

    library = example / "references.bib"
    library.write_text(library.read_text().replace("of nine ponds", "of ten ponds"))
    assert "[weak]" in run_check(example).stdout


def test_each_pre_commit_hook_runs_and_stops_a_faulty_commit(example):
    for hook in yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text()):
        assert all(re.search(hook["files"], name) for name in ("a/b.Rmd", "a.tex", "a.bib", ".multilo/checked.toml"))
        program, command, *arguments = shlex.split(hook["entry"])
        assert (program, command, run_check(example, *arguments).returncode) == ("multilo-ls", "check", 1)
