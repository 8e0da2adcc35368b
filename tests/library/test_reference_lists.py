import pytest

from multilo_ls.library.texts.pdf import read_pdf
from tests.pdf_writer import column, pdf

ENTRIES = ["Lee, A. (2001). Newts of the north. Ponds, 3. doi:10.1000/newt.7", "Kim, B. (2003). Toads. Ponds, 5."]
FIRST, REST = "Lee, A. (2001). Newts of the north. Ponds,", "3. doi:10.1000/newt.7"


@pytest.mark.parametrize(
    "lines",
    [
        column([f"[1] {FIRST}", REST, f"[2] {ENTRIES[1]}"], y=220),
        [(72, 220, 10, FIRST), (90, 232, 10, "3. doi:10.1000/"), (90, 244, 10, "newt.7"), (72, 256, 10, ENTRIES[1])],
        [(72, 220, 10, FIRST), (72, 232, 10, REST), (72, 252, 10, ENTRIES[1])],
    ],
    ids=["numbered", "hanging", "spaced"],
)
def test_a_list_is_divided_into_its_entries(lines):
    assert read_pdf(pdf([*column(["We saw frogs.", "References"]), *lines])).reference_list == ENTRIES


async def test_a_source_keeps_its_list_apart_from_its_text(project):
    library = await project.open(
        {
            "refs.bib": "@book{a, title={Ponds}} @book{b, title={Reeds}} @book{c, title={Herons}}",
            "a.pdf": pdf(column(["We saw frogs.", "References", f"[1] {ENTRIES[0]}", f"[2] {ENTRIES[1]}"])),
            "b.html": f"<p>We saw reeds.</p><h2>References</h2><ol><li>{ENTRIES[0]}</li><li>{ENTRIES[1]}</li></ol>",
        }
    )
    assert [source.reference_list() for source in library.sources()] == [ENTRIES, ENTRIES, []]
    assert (await project.librarian.index(library)).search("newts") == []
