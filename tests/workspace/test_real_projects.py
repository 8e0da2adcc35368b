import json
import re

import pytest

from multilo_ls.project.files import read_text
from tests.shared_data import DATA, cases, needs_data

pytestmark = needs_data


@pytest.mark.parametrize("case", cases("citations"))
def test_reported_faults(folder, case):
    folder.write(case["files"])
    report = folder.report()
    assert sorted({one["key"] for one in report["citations"]}) == sorted(case["expect"]["cited"])
    assert [(one["code"], one["key"]) for one in report["findings"]] == [
        ("unknown-key", key) for key in case["expect"]["unknown"]
    ]


# The rest of each project's findings are real: it lacks files, repeats keys, or cites one work under two.
@pytest.mark.parametrize(
    ("name", "codes"),
    [
        ("bookdown-py-rse", set()),
        ("joss-exoplanet", set()),
        ("latex-biblatex-soundfield", set()),
        ("latex-natbib-rubin", {"missing-bibliography"}),
        ("manubot-meta-review", set()),
        ("rmd-thesis-zotero", {"duplicate-key", "same-work"}),
        ("typst-reductions", {"same-work"}),
    ],
)
def test_every_key_is_found_and_none_is_unknown(folder, name, codes):
    folder.enter(project := DATA / "projects" / name)
    report = folder.report()
    assert {one["code"] for one in report["findings"]} == codes
    for file, expected in json.loads((project / "expected-citations.json").read_bytes())["files"].items():
        # pandoc takes cross-references for citations, and misses those in margins, captions and Typst's code.
        keys = {key for key in expected["keys"] or () if not key.startswith(("fig:", "tbl:"))}
        rows = [one for one in report["citations"] if one["file"] == file]
        assert {one["key"] for one in rows} == keys | set(expected.get("lexical_only", ()))
        lines = read_text(project / file).split("\n")
        for one in rows:
            there = lines[one["line"] - 1][one["column"] - 1 :]
            assert there.startswith(one["key"]) or re.match(r"[A-Z][\w ,.]+\(?\d{4}\b", there)  # Or it is typed out.
