import pytest

from multilo_ls.library.texts.pdf import read_pdf
from tests.pdf_writer import column, paper, pdf

LEFT = [
    "Ponds in the north dry out in",
    "most summers, and the reeds",
    "around them then grow slowly",
    "until the rain comes back to",
]
RIGHT = [
    "fill them again in the autumn",
    "when the frogs have all gone",
    "and the herons have moved on",
    "to the lakes.",
]


def texts(*pages, **options):
    return [page.text for page in read_pdf(pdf(*pages, **options))[1]]


def test_columns_are_read_in_order_however_they_are_drawn():
    left, right = column(LEFT), column(RIGHT, x=320)
    row_by_row = [line for row in zip(left, right, strict=True) for line in row]
    for drawn in (left + right, right + left, row_by_row):
        assert texts(drawn) == [" ".join(LEFT + RIGHT)]


def test_a_row_of_a_table_stays_whole():
    rows = [(x, 200 + 12 * n, 10, cell) for n in range(4) for x, cell in ((72, f"Pond {n}"), (400, f"0.{n}"))]
    assert "Pond 2 0.2" in texts(rows)[0]


def test_broken_words_are_joined_and_compounds_kept():
    lines = [
        "A pond-side survey of evapo-",
        "ration took a model-",
        "based look at the pond-",
        "side reeds of the sedi-",
    ]
    assert texts(column(lines), column(["ment layer."])) == [
        "A pond-side survey of evaporation took a model-based look at the pond-side reeds of the sediment",
        "layer.",
    ]


def test_a_word_broken_by_a_page_is_not_finished_from_a_figure():
    second = [(72, 140, 8, "depth"), *column(["ment layer."], y=300)]
    assert texts(column(["The reeds of the sedi-"]), second) == ["The reeds of the sediment", "depth\nlayer."]


def test_a_sentence_that_crosses_a_page_is_whole_where_it_starts():
    start, note = "Ponds in the north dry out in most summers and the reeds then", "a note that breaks off in the"
    second = [(72, 140, 8, "depth in metres."), *column(["grow slowly. Frogs leave."], y=300)]
    assert texts([*column([start]), (72, 600, 8, note)], second) == [
        f"{start} grow slowly.\n{note}",
        "depth in metres.\ngrow slowly. Frogs leave.",
    ]


@pytest.mark.parametrize(
    ("lines", "authors"),
    [
        (["Ada Fir1 · Jo de Berg2", "1 Pond University"], "Ada Fir and Jo de Berg"),
        (["Ada Fir a,b, Bo Li b, Thomas L.", "Elm c", "a Pond University"], "Ada Fir and Bo Li and Thomas L. Elm"),
        (["ADA FIR, MD, and BO LI, PhD"], "Ada Fir and Bo Li"),
        (["Ada Fira, Bo Lib", "aPond University"], ""),
        (["Ada Fir, Bo Li, and the Pond Consortium"], ""),
        (["Northern Perspectives"], ""),
    ],
)
def test_the_authors_are_read_from_the_byline_wholly_or_not_at_all(lines, authors):
    byline = [(72, 112 + 14 * number, 11, line) for number, line in enumerate(lines)]
    assert read_pdf(pdf([(72, 90, 16, "Pond depth"), *byline, *column(LEFT)])).document.authors == authors


def test_a_long_paper_that_never_hyphenates_keeps_its_hyphens():
    pages = [column(["Ponds in the north dry out in most summers and then fill again."] * 45)] * 3
    assert texts(*pages, column(["We took a real-", "time look."]))[-1] == "We took a real-time look."


def test_a_power_of_ten_is_not_a_longer_number():
    assert texts([(72, 200, 10, "We saw 10"), (121, 196, 7, "3"), (128, 200, 10, "cells in it.")]) == [
        "We saw 10^3 cells in it."
    ]


def test_running_heads_go_and_give_the_printed_numbers():
    pages = [
        [(72, 40, 8, "J. Ponds 12 (2019)"), *column(f"Text {'abc'[n]}."), (300, 760, 9, str(411 + n))] for n in range(3)
    ]
    read = read_pdf(pdf(*pages))[1]
    assert [(page.text, page.number, page.label) for page in read] == [
        (f"Text {'abc'[n]}.", n + 1, str(411 + n)) for n in range(3)
    ]


def test_page_labels_come_from_the_file_or_stay_unknown():
    pages = [column("One."), column("Two.")]
    labelled = pdf(*pages, catalog="/PageLabels << /Nums [0 << /S /r /St 3 >>] >>")
    assert [page.label for page in read_pdf(labelled)[1]] == ["iii", "iv"]
    assert [page.label for page in read_pdf(pdf(*pages))[1]] == [None, None]


def test_the_line_numbers_of_a_preprint_go():
    lines = column([f"{n + 1} {line}" for n, line in enumerate(LEFT * 3)])
    assert texts(lines) == [" ".join(LEFT * 3)]


def test_the_reference_list_goes_and_the_appendix_stays():
    listed = [f"[{n}] A. Lee, Frogs of pond {n}, Ponds 3 (2001)." for n in (1, 2, 3)]
    for heading in (["References"], []):
        assert texts(column(["We saw frogs.", *heading, *listed]), column(["Appendix A"])) == [
            "We saw frogs.",
            "Appendix A",
        ]


def test_the_word_references_alone_removes_nothing():
    assert "herons" in texts(column(["References", *LEFT, *RIGHT]))[0]


def test_the_title_and_doi_are_the_papers_own():
    text = "As was shown in the earlier work (doi:10.1000/cited), ponds dry out."
    assert read_pdf(paper("Pond depth", text))[0].doi == ""
    assert read_pdf(paper("Pond depth", text, doi="10.1000/own"))[0].doi == "10.1000/own"
    wrong = pdf([(72, 90, 16, "Pond depth"), *column(text)], info={"Title": "Microsoft Word - draft 3.doc"})
    assert read_pdf(wrong)[0].title == "Pond depth"
