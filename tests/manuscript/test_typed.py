import pytest

from multilo_ls.manuscript.citation import AuthorYear
from tests.manuscript.checks import declared, markers, read


def typed(text, suffix=".txt"):
    return [citation.typed for marker in markers(suffix, text) for citation in marker.citations]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It fell (Lee et al., 2020).", [AuthorYear(("Lee",), True, 2020)]),
        ("It fell (see Lee & Kim 2020a, p. 4).", [AuthorYear(("Lee", "Kim"), False, 2020, "a")]),
        ("However, van der Berg and Öst's (2019) ponds", [AuthorYear(("van der Berg", "Öst"), False, 2019)]),
        ("(Lee, 2019, 2020; Ng, 2021)", [AuthorYear((name,), False, year) for name, year in
                                         [("Lee", 2019), ("Lee", 2020), ("Ng", 2021)]]),
        ("It fell [2, 4-6].", [2, 4, 5, 6]),
        ("It fell (in 2020), then rose (2021).", []),
    ],
)  # fmt: skip
def test_typed_citations_are_recognised(text, expected):
    assert typed(text) == expected


def test_tex_spelling_reads_the_same():
    assert typed('M\\"uller et~al.~(2020) agree.', ".tex") == [AuthorYear(("Müller",), True, 2020)]


def test_a_reference_list_declares_entries_and_cites_nothing():
    text = "It fell [2].\n\n# References\n\n1. Alder (2019). *Ponds*.\n2. Birch.\n   Reeds.\n\n# Notes\n\nLee (2020)"
    assert declared(read(".md", text), "entry") == [("1", "Alder (2019). Ponds."), ("2", "Birch. Reeds.")]
    assert typed(text, ".md") == [2, AuthorYear(("Lee",), False, 2020)]


def test_a_wrapped_number_is_a_citation():
    assert typed("It fell\n[2] and rose.") == [2]
