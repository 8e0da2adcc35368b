import pytest

from multilo_ls.cli.terminal import Terminal
from tests.pdf_writer import paper
from tests.projects import bibtex

EXPORT = "TY  - JOUR\nAU  - Dogwood, Zoë\nTI  - Reeds of 林\nPY  - 2022\nER  - \n"
SECOND = "TY  - JOUR\nAU  - Elm, A.\nTI  - Newts\nPY  - 2023\nER  - \n"
DECLARED = {
    "paper.md": ("---\nbibliography: refs.bib\n---\n[@dogwood2022]", '["refs.bib", "added-references.bib"]'),
    "a.tex": ("\\cite{dogwood2022}\\bibliography{refs}", "{refs,added-references}"),
    "b.tex": ("\\addbibresource{refs.bib}\r\n\\cite{dogwood2022}", "}\r\n\\addbibresource{added-references.bib}\r\n"),
    "a.typ": ('@dogwood2022 #bibliography(title: none, "refs.bib")', '("refs.bib", "added-references.bib")'),
    "_quarto.yml": ("bibliography:\n  - refs.bib\n", '  - refs.bib\n  - "added-references.bib"\n'),
}


@pytest.fixture
def importing(folder, tmp_path):
    folder.write({"refs.bib": bibtex("alder2019", "birch2020")})

    def run(content, name="export.ris"):
        (export := tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return folder.run("library", "import", str(export))

    return run


@pytest.fixture
def answering(monkeypatch):
    """Picks the choice that starts with these words, and returns the questions that get asked."""

    def answer(words):
        async def ask(_terminal, question):
            asked.append(question)
            return next(choice for choice in question.choices if choice.startswith(words))

        monkeypatch.setattr(Terminal, "ask", ask)
        return asked

    asked = []
    return answer


@pytest.mark.parametrize("name", DECLARED)
def test_with_no_answer_references_go_in_a_separate_file_that_is_declared(folder, importing, name):
    text, declared = DECLARED[name]
    folder.write({name: text} | ({"index.qmd": "[@dogwood2022]"} if name.endswith("yml") else {}))
    assert "1 added to added-references.bib" in importing(EXPORT)
    assert "0 added, 1 skipped" in importing(EXPORT)
    assert "1 added" in importing(SECOND)
    after = (folder.root / name).read_bytes().decode()
    assert declared in after
    assert after.count("added-references") == 1
    assert (folder.root / "refs.bib").read_text() == bibtex("alder2019", "birch2020")
    assert list(folder.library()) == ["alder2019", "birch2020", "dogwood2022", "elm2023"]
    assert folder.report()["findings"] == []


@pytest.mark.parametrize(("answer", "target"), [("refs.bib", "refs.bib"), ("A separate", "added-references.bib")])
def test_the_question_is_asked_once(folder, importing, answering, answer, target):
    folder.write({"paper.md": DECLARED["paper.md"][0]})
    asked = answering(answer)
    assert f"1 added to {target}" in importing(EXPORT)
    assert f"1 added to {target}" in importing(SECOND)
    assert len(asked) == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_no_existing_byte_is_touched(folder, importing, answering, encoding):
    before = ("% Café\n" + bibtex("alder2019", "birch2020")).rstrip().replace("\n", "\r\n").encode(encoding)
    folder.write({"paper.md": DECLARED["paper.md"][0], "refs.bib": before})
    answering("refs.bib")
    importing(EXPORT.replace("林", "Šumava"))
    after = (folder.root / "refs.bib").read_bytes()
    assert after.startswith(before)
    assert "\n" not in after.decode(encoding).replace("\r\n", "")
    assert folder.library()["dogwood2022"]["title"] == "Reeds of Šumava"


def test_a_character_that_the_file_can_t_hold_is_named_and_nothing_is_lost(folder, importing, answering):
    before = ("% Café\n" + bibtex("alder2019")).encode("cp1252")
    folder.write({"paper.md": DECLARED["paper.md"][0], "refs.bib": before})
    answering("refs.bib")
    importing(EXPORT)
    assert (folder.status, (folder.root / "refs.bib").read_bytes()) == (2, before)
    assert "UTF-8" in folder.err


def test_what_is_imported_beside_a_list_written_by_hand_is_in_the_library(folder, importing):
    folder.write({"a.tex": r"\cite{lee}\begin{thebibliography}{9}\bibitem{lee} Ponds.\end{thebibliography}"})
    importing(EXPORT)
    assert "Reeds of 林" in [item["title"] for item in folder.library().values()]


def test_a_pdf_is_imported_with_its_authors_and_stays_linked(folder, importing):
    content = paper("Herons of the northern lakes", "They nest.", byline="Ada B. Fir1,2 and Jo van der Berg2*")
    folder.write({"paper.md": DECLARED["paper.md"][0], "pdfs/download.pdf": content})
    folder.run("library", "import", "pdfs/download.pdf")
    *_, item = folder.library().values()
    assert item["author"] == [{"family": "Fir", "given": "Ada B."}, {"family": "van der Berg", "given": "Jo"}]
    assert item["file"] == str(folder.root / "pdfs/download.pdf")


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.csv", "PMID,Title\n1,Ponds\n"), ("a.xml", "<xml><records/></xml>"), ("a.pdf", "%PDF-"), ("a.ris", "")],
)
def test_a_file_with_nothing_to_import_is_named_and_changes_nothing(folder, importing, name, content):
    importing(content, name)
    assert (folder.status, name in folder.err) == (2, True)
    assert [path.name for path in folder.root.iterdir()] == ["refs.bib"]
