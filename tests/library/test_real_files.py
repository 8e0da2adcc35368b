import json
import re
from pathlib import Path

import pytest

from multilo_ls.library import formats
from multilo_ls.library.csl import to_csl
from multilo_ls.library.importing import is_generated, plan_import
from multilo_ls.library.texts.pdf import read_pdf
from multilo_ls.project.files import read_text
from tests.library.reading import WRITABLE, library_of
from tests.projects import write_files
from tests.shared_data import DATA, cases, needs_data

pytestmark = needs_data


def expected(name):
    return list(json.loads((DATA / name).read_bytes()).items()) if DATA.is_dir() else []


@pytest.mark.parametrize("case", cases("library"))
async def test_reported_faults(project, case):
    write_files(project.root, case["files"])
    items = [to_csl(reference) for reference in (await project.open()).references]
    for item, record in zip(items, case["expect"]["records"], strict=True):
        item |= {
            "year": item["issued"]["date-parts"][0][0],
            "first_author_family": item.get("author", [{}])[0].get("family"),
        }
        assert {name: item[name] for name in record} == record


@pytest.mark.parametrize(("name", "counts"), expected("exports/expected-counts.json"))
def test_exports(name, counts):
    text = read_text(DATA / "exports" / name)
    library = library_of(text)
    assert formats.is_bibliography(Path(name), text)
    assert len(library.references) == counts["records"]
    assert sum(bool(reference.abstract) for reference in library.references) == counts["with_abstract"]
    assert {finding.code for finding in library.findings} <= {"missing-key", "duplicate-key"}


@pytest.mark.parametrize("target", WRITABLE)
def test_every_export_survives_an_import_and_a_second_one_adds_nothing(target):
    def kept(one):
        return one.key, one.title, one.authors, one.year, one.container, one.doi, one.abstract

    texts = [read_text(DATA / "exports" / name) for name, _ in expected("exports/expected-counts.json")]
    references = [reference for text in texts for reference in library_of(text).references[:25]]
    planned = plan_import(references, library_of(""), Path(target), "")
    library = library_of(planned.revision.result, target)
    assert [kept(one) for one in library.references] == [kept(one) for one in planned.added]
    assert plan_import(references, library, Path(target), planned.revision.result).added == ()


@pytest.mark.parametrize("path", sorted(DATA.glob("projects/*/*.bib")), ids=lambda path: path.parent.name)
def test_the_bibliographies_of_the_projects(path):
    text = read_text(path)
    library = library_of(text)
    keys = re.findall(r"^\s*@(?!string|comment|preamble)\w+\{([^,\s]+),", text, re.I | re.M)
    assert [reference.span.of(text) for reference in library.references] == keys
    assert {finding.code for finding in library.findings} <= {"duplicate-key"}
    assert is_generated(path, text) == (path.parent.name == "rmd-thesis-zotero" or "wierstorf" in path.name)


@pytest.mark.parametrize(("name", "facts"), expected("pdfs/expected.json"))
def test_pdfs(name, facts):
    document, pages, _ = read_pdf((DATA / "pdfs" / name).read_bytes())
    text = "\n".join(page.text for page in pages)
    assert (document.title, len(pages), document.is_figure) == (facts["title"], facts["pages"], False)
    assert document.doi == ("" if name == "jcon-mpi.pdf" else facts["doi"])  # That one doesn't print its DOI.
    assert not re.search(
        r"\ufffe|^(?:\d\. )?references$|Page \d+ of 35|Proceedings of JuliaCon|\d/25$", text, re.I | re.M
    )
