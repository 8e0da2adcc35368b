"""Which files make a project, and when there is nothing to say."""

import json
import os
from pathlib import Path

import pytest

from tests.pdf_writer import paper
from tests.projects import bibtex, write_files

HEAD = "---\nbibliography: refs.bib\n---\n\n"


def test_a_quarto_book_with_includes_and_zotero_attachments(folder):
    zotero = Path(os.environ["MULTILO_ZOTERO_DIR"]).resolve()
    attachment = "storage/ABCD1234/Lee - 2020 - Pond depth.pdf"
    write_files(zotero, {attachment: paper("Pond depth", "Ponds dry out.", "Herons nest nearby.")})
    entry = r"@article{lee2020, title={Pond depth}, file={Full Text:C\:\\Users\\ada\\Zotero\\%s:application/pdf}}"
    folder.check(
        {
            "_quarto.yml": "project: {type: book}\nbook:\n  chapters: [index.qmd, parts/one.qmd]\n"
            "bibliography: [lit/My Library.bib]\n",
            "index.qmd": "# Preface {#sec-start}\n\nSee @sec-ponds [@«lee2020»].",
            "parts/one.qmd": "# Ponds {#sec-ponds}\n\n{{< include ../shared/_method.qmd >}}\n",
            "shared/_method.qmd": "As in @fig-map [@«lee2020», p. 2; @⟦alder2019⟧].",
            "lit/My Library.bib": entry % attachment.replace("/", r"\\"),
            "lit/old.bib": ...,
            "_book/parts/one.md": "[@built]",
        }
    )
    assert folder.library()["lee2020"]["file"] == str(zotero / attachment)
    [hit] = json.loads(folder.run("library", "search", "--format", "json", "nesting herons"))
    assert (hit["key"], hit["page"], hit["text"]) == ("lee2020", 2, "Herons nest nearby.")


TEX = r"\cite{«alder2019», ⟦x⟧}"
AT = "[@«alder2019»; @⟦x⟧]"
ALONE = {
    "included": ("parts/one/a.tex", TEX, {"main.tex": r"\input{parts/one/a}\bibliography{refs}"}),
    "by a macro": ("parts/a.tex", TEX, {"main.tex": r"\def\dir{parts}\input{\dir/a}\bibliography{refs}"}),
    "naming its root": ("parts/a.tex", f"% !TeX root = ../main.tex\n{TEX}", {"main.tex": r"\bibliography{refs}"}),
    "a subfile": ("parts/a.tex", r"\documentclass[../main]{subfiles}" + TEX, {"main.tex": r"\bibliography{refs}"}),
    "Typst": ("parts/a.typ", AT, {"main.typ": '#include "parts/a.typ"\n#bibliography("refs.bib")'}),
    "Quarto": ("parts/a.qmd", AT, {"_quarto.yml": "bibliography: refs.bib"}),
    "a child": ("parts/a.Rmd", AT, {"main.Rmd": HEAD + "```{r child='parts/a.Rmd'}\n```"}),
}


@pytest.mark.parametrize("name", ALONE)
def test_a_chapter_opened_alone_finds_its_root(folder, name):
    chapter, text, rest = ALONE[name]
    folder.write({chapter: ""})
    folder.enter(Path(chapter).parent)
    folder.check({chapter: text, "refs.bib": ..., **rest}, Path(chapter).name)


def test_a_chapter_that_a_makefile_joins_finds_the_bibliography_of_its_repository(folder):
    folder.enter(folder.root.anchor)
    folder.check({"parts/a.md": AT, "refs.bib": ..., ".git/HEAD": ""}, str(folder.root / "parts/a.md"))


@pytest.mark.skipif(os.name == "nt", reason="Links need a privilege there.")
def test_a_link_that_leads_in_a_circle_is_passed_over(folder):
    (folder.root / "loop.md").symlink_to("loop.md")
    folder.check({"paper.md": HEAD + "[@«alder2019»]", "refs.bib": ...})
    folder.run("run", "tighten", "loop.md")
    assert "loop.md does not exist" in folder.err


def test_a_missing_bibliography_is_named_once_and_no_key_is_flagged(folder):
    files = {"main.tex": "\\input{a}\\input{b}\n\\bibliography{refs,gone}", "a.tex": r"\cite{«x»}", "refs.bib": ...}
    for paths in ([], ["a.tex", "b.tex"]):
        report = folder.check({**files, "b.tex": r"\cite{«y»}"}, *paths, findings=["missing-bibliography"])
        [finding] = report["findings"]
        assert (finding["file"], finding["line"], finding["column"]) == ("main.tex", 2, 20)
        assert '"gone"' in finding["message"]


def test_an_unreadable_bibliography_is_named_and_no_key_is_flagged(folder):
    files = {"paper.md": HEAD + "[@«x»]", "refs.bib": "<html>Please sign in</html>"}
    folder.check(files, findings=["unreadable-bibliography"])


def test_a_broken_entry_and_a_repeated_key_cost_only_themselves(folder):
    entries = bibtex("alder2019") + "@book{torn, title={Ponds\n" + bibtex("birch2020", "alder2019")
    files = {"paper.md": HEAD + "[@«torn»; @«birch2020»; @⟦x⟧]", "refs.bib": entries}
    report = folder.check(files, findings=["broken-entry", "duplicate-key"])
    assert [(one["file"], one["line"]) for one in report["findings"][1:]] == [("refs.bib", 6), ("refs.bib", 12)]


def test_one_work_under_two_keys_in_the_chapters_of_a_book(folder):
    entries = "@book{lee, title={Ponds}, doi={10.1000/a}} @book{lee01, title={Ponds.}, doi={10.1000/A}}"
    settings = "bibliography: refs.bib\nbook:\n  chapters:\n    - index.qmd\n    - {part: Two, chapters: [b.qmd]}\n"
    files = {"_quarto.yml": settings, "index.qmd": "[@«lee»]", "b.qmd": "[@«lee01»]", "refs.bib": entries}
    folder.check(files, findings=["same-work"] * 2)


@pytest.mark.parametrize("citation_file", [{}, {"CITATION.bib": ...}])
def test_a_code_repository_is_left_alone(folder, citation_file):
    folder.check(
        {
            "README.md": "By [@ada] and @bo. Use @cached (Lee, 2020).",
            "docs/team.md": "Ask @ada, or [@bo](https://example.org/bo).",
            "docs/history.md": "Fixed by [@ada] in [1].\n\n[@ada]: https://example.org/ada",
            "notes.txt": "@echo off",
            "empty.txt": "",
            "package.json": '{"name": "ponds", "title": "Ponds", "type": "module"}',
            "mkdocs.yml": "nav:\n  - title: Home\n    type: page\n",
            **citation_file,
        }
    )
    assert folder.err == ""


def test_typed_out_citations_resolve_only_where_the_match_is_certain(folder):
    entry = "@article{{{}, author={{{}}}, year={}, title={{{}}}}}\n".format
    folder.write(
        {
            "refs.bib": entry("lee", "Lee, A. and Kim, B. and Wu, C.", 2020, "Pond depth")
            + entry("berg", "van der Berg, J. and Öz, D.", 2018, "Reeds in winter")
            + entry("kim1", "Kim, B.", 2019, "Newts")
            + entry("kim2", "Kim, B.", 2019, "Toads"),
            "a.txt": "Ponds dry (Lee et al., 2020; Kim, 2019; Nobody, 2001).\nVan der Berg and Öz (2018) agree.",
            "c.md": "Lee et al. (2020) [@lee] is cited once.",
            "b.md": "Toads grow [1, 2] in [0, 1] [1, p. 4], by 3 m^1^ or more.^1^ Newts don't.<sup>1,2</sup>\n\n"
            "# References\n\n1. Kim B. Toads. 2019.\n2. Else. Other. 2001.",
        }
    )
    report = folder.report()
    assert [(one["file"], one["key"]) for one in report["citations"]] == [
        ("a.txt", "lee"),
        ("a.txt", "berg"),
        *[("b.md", "kim2")] * 4,
        ("c.md", "lee"),
    ]
    assert report["findings"] == []


@pytest.mark.parametrize(("name", "megabytes"), [("paper.md", 20), ("refs.bib", 100)])
def test_a_file_past_the_limit_is_refused_unread(folder, name, megabytes):
    folder.write({"paper.md": HEAD + "[@x]", "refs.bib": bibtex("alder2019")})
    os.truncate(folder.root / name, 10**12)
    [finding] = folder.report()["findings"]
    assert finding["file"] == name
    assert f"over the limit of {megabytes} MB" in finding["message"]
    assert folder.status == 1
