import shutil
import time
from io import BytesIO

import docx
import pytest

from multilo_ls.core.events import Progress
from multilo_ls.library import ledger
from multilo_ls.library.csl import to_csl
from tests.library.reading import BIBTEX
from tests.pdf_writer import encrypted_pdf, paper, pdf
from tests.projects import write_files

TEXT = "Shallow ponds dried out in four summers of five, while the deep ones kept their water all year."
PONDS = paper("Pond depth in dry years", TEXT, byline="Deniz Calik and Jo van der Berg")
OTHER = paper("Herons of the northern lakes", "Herons nest in tall trees near the water.", doi="10.1000/heron")


def with_file(path):
    return BIBTEX.replace("year = 2019,", f"year = 2019, file = {{{path}}},")


def text_of(library, key="alder2019"):
    return "\n".join(page.text for page in library.source(key).pages())


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("Alder2019.PDF", paper("Untitled scan", TEXT)),
        ("download.pdf", paper("Teichtiefe", TEXT, byline="D. Calik", doi="10.1000/POND")),
        ("download.pdf", PONDS),
        ("page.html", f'<meta name="citation_doi" content="10.1000/pond"><h1>Pond depth in dry years</h1><p>{TEXT}'),
    ],
    ids=["name", "doi", "title", "snapshot"],
)
async def test_a_loose_file_finds_its_entry(project, name, content):
    library = await project.open({"refs.bib": BIBTEX, f"papers/{name}": content})
    assert project.linked(library) == {"alder2019": f"thesis/papers/{name}"}
    assert TEXT in text_of(library)
    assert to_csl(library.get("alder2019"))["file"] == str(project.root / "papers" / name)
    assert library.paths_of("alder2019") == (project.root / "refs.bib", project.root / "papers" / name)


async def test_a_comment_on_a_paper_is_not_that_paper(project):
    comment = paper("Comment on Pond depth in dry years", TEXT, byline="A reply to Calik")
    assert project.linked(await project.open({"refs.bib": BIBTEX, "c.pdf": comment})) == {"c": "thesis/c.pdf"}


@pytest.mark.parametrize("spelling", [":../texts/a.md:Markdown", "texts/a.md", r"texts\\a.md"])
async def test_a_file_field_is_relative_to_the_bibliography_or_the_root(project, spelling):
    library = await project.open({"bib/refs.bib": with_file(spelling), "texts/a.md": "Ponds\ndry.\n\nReeds grow."})
    assert text_of(library) == "Ponds dry.\nReeds grow."
    assert library.attachments == {project.root / "texts/a.md"}


async def test_a_path_from_another_computer_resolves_in_zotero(project):
    snapshot = "<nav>Menu</nav><p>Reeds <b>grow</b>.<script>x()</script><h2>References</h2><p>Lee 2001"
    snapshot = snapshot.replace("<h2>", "</p><h2>")
    write_files(project.zotero, {"storage/AB12CD34/a.html": snapshot, "storage/EF56GH78/Çalık.pdf": PONDS})
    stored = r"C\:\\Users\\x\\Zotero\\storage\\AB12CD34\\a.html;C\:\\Users\\x\\Zotero\\storage\\EF56GH78\\Çalık.pdf"
    assert TEXT in text_of(await project.open({"refs.bib": with_file(stored)}))
    shutil.rmtree(project.zotero / "storage/EF56GH78")
    assert text_of(await project.open()) == "Reeds grow."


@pytest.mark.parametrize("way", ["path", "link", "storage"])
async def test_a_file_outside_is_read_only_once_trusted(project, way):
    outside = write_files(project.outside, {"a.pdf": PONDS}) / "a.pdf"
    write_files(project.zotero, {"storage/AB12CD34/x": ""})
    spelling = {"path": outside.as_posix(), "link": "link.pdf", "storage": "storage/AB12CD34/../../../outside/a.pdf"}[
        way
    ]
    write_files(project.root, {"refs.bib": with_file(spelling)})
    if way == "link":
        (project.root / "link.pdf").symlink_to(outside)
    library = await project.open()
    assert ({finding.code for finding in library.findings}, project.linked(library)) == ({"attachment-untrusted"}, {})
    project.trusted = True
    assert project.linked(await project.open()) == {"alder2019": "outside/a.pdf"}


@pytest.mark.parametrize(
    ("rest", "extent"),
    [
        ("<p>This is a preview of subscription content.</p>", "an abstract or notes"),
        ("<meta name=citation_title content=Ponds><meta name=citation_pdf_url content=a.pdf>", "an abstract or notes"),
        ("<p>Herons too.</p>", "full text"),
    ],
)
async def test_a_snapshot_of_a_paywall_or_an_abstract_is_no_full_text(project, rest, extent):
    library = await project.open({"refs.bib": "@book{a, title={Ponds}}", "a.html": f"<p>Ponds dry out.</p>{rest}"})
    assert library.source("a").extent == extent
    [hit] = (await project.librarian.index(library)).search("dry")
    assert hit.text.startswith("Ponds dry out.")


async def test_notes(project):
    word, saved = docx.Document(), BytesIO()
    word.add_table(1, 1).cell(0, 0).text = "In Word."
    word.save(saved)
    files = {
        "refs.bib": BIBTEX.replace("year = 2019,", "annote = {In the entry.},"),
        "notes/@alder2019.md": "By name.",
        "notes/alder2019.docx": saved.getvalue(),
        "notes/ponds.md": "---\ncitekey: alder2019\n---\nBy front\nmatter.",
        "birch2020.md": "---\nbibliography: refs.bib\n---\nA manuscript.",
    }
    library = await project.open(files)
    assert library.source("alder2019").notes == "In the entry.\nBy name.\nIn Word.\nBy front matter."
    assert library.attachments == {project.root / name for name in files if name.startswith("notes/")}


async def test_a_chapter_named_like_a_key_is_neither_a_note_nor_a_source(project):
    library = await project.open({"refs.bib": "@misc{numpy,}", "numpy.md": TEXT, "site/numpy.html": f"<p>{TEXT}"})
    assert library.attachments == set()


async def test_a_pdf_with_no_entry_joins_once(project):
    library = await project.open({"refs.bib": BIBTEX, "herons.pdf": OTHER, "old/herons (1).pdf": OTHER})
    (joined,) = library.references[2:]
    assert (joined.key, joined.title, joined.doi) == ("herons", "Herons of the northern lakes", "10.1000/heron")
    assert (library.has_entry("herons"), library.has_entry("alder2019")) == (False, True)


async def test_compiled_copies_and_figures_are_never_sources(project):
    library = await project.open(
        {
            "refs.bib": BIBTEX,
            "main.tex": f"\\title{{My thesis}}\n{TEXT}\n\\includegraphics[width=3cm]{{img/map}}",
            "main.pdf": OTHER,
            "sent/draft-3.pdf": PONDS,
            "sent/draft-1.pdf": paper("My thesis", "Words that have since been rewritten."),
            "img/map.pdf": OTHER,
            "img/unused.pdf": pdf([(20, 20, 9, "Depth (m)")], size=(400, 300)),
            "img/photo.pdf": pdf([], size=(400, 300)),
            "papers/main.pdf": OTHER,
        }
    )
    assert (project.linked(library), library.findings) == ({"main": "thesis/papers/main.pdf"}, ())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf([], []), "scanned"),
        (encrypted_pdf(), "encrypted"),
        (PONDS[:200], "broken"),
        (b"", "broken"),
        (b"x" * 9000, "limit"),
    ],
    ids=["scanned", "encrypted", "cut short", "empty", "too large"],
)
async def test_an_unreadable_pdf_is_explained(project, monkeypatch, content, cause):
    monkeypatch.setattr(ledger, "MAX_PDF_BYTES", 8000)
    library = await project.open({"refs.bib": BIBTEX, "alder2019.pdf": content, "loose.pdf": content})
    assert [(one.path.name, one.key, cause in one.message) for one in library.findings] == [
        ("refs.bib", "alder2019", True),
        ("loose.pdf", "", True),
    ]
    assert project.linked(library) == {}


async def test_a_file_that_hangs_the_reader_costs_only_itself(project, monkeypatch):
    run = project.worker.run

    async def hanging(job, path, *arguments, **options):
        return await (
            run(time.sleep, 30, timeout=0.1) if path.name == "a.pdf" else run(job, path, *arguments, **options)
        )

    monkeypatch.setattr(project.worker, "run", hanging)
    library = await project.open({"a.pdf": PONDS, "b.pdf": OTHER})
    assert project.linked(library) == {"b": "thesis/b.pdf"}
    assert "took more than" in library.findings[0].message


async def test_only_what_changed_is_read_again_and_nothing_is_written(project):
    files = {"refs.bib": BIBTEX, "a.pdf": PONDS, "b.pdf": OTHER}
    before = (await project.open(files)).source("alder2019")
    assert project.events[-1] == Progress("Reading sources", 2, 2)
    project.restart()
    assert ((await project.open()).source("alder2019"), project.worker.jobs) == (before, 0)
    after = (await project.open({"a.pdf": PONDS.replace(b"four", b"nine")})).source("alder2019")
    assert (after.fingerprint != before.fingerprint, project.worker.jobs) == (True, 1)
    assert {path.name for path in project.root.rglob("*")} == set(files)
