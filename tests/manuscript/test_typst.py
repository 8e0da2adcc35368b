import pytest

from tests.manuscript.checks import check_citations, declared, markers, prose, read


@pytest.mark.parametrize(
    "marked",
    [
        "Ponds shrink @«a»[p.~4] @«b.c». So does @«d»: a lot.",
        '#cite(<«a»>, form: "prose") and #cite(label("«lib:b/c»"))',
        '#figure(image("a@b.png"), caption: [From @«a»])',
        '#let note(x) = {\n  let s = "@no ]"\n\n  [As in @«a»]\n}\nThen @«b».',
        "#if wide [@«a»] else [@«b»] and @«c»",
        '#set text(size: 9pt); After @«a». #link("https://lab.example")[Site] @«b»',
        "See https://lab.example/@x and @«a».",
    ],
)
def test_every_form_is_read(marked):
    check_citations(".typ", marked)


@pytest.mark.parametrize(
    "text",
    [
        "// @a",
        "/* @a\n\n@b */",
        "`@a` and ```\n@b\n\n@c\n```",
        "$ a @b\n\n c $",
        '#import "@preview/cetz:0.4.2": canvas',
        "Write to ada\\@example.org or ada@example.org, and see @fig:depth.",
    ],
)
def test_what_only_looks_like_a_citation_is_not_one(text):
    check_citations(".typ", f"{text}\n\nReal @«real».")


def test_neighbours_are_cited_together():
    assert [len(marker.citations) for marker in markers(".typ", "One @a @b, two @c.")] == [2, 1]


def test_code_is_no_part_of_the_prose():
    text = "#set page(margin: 1cm)\n= Depth <depth>\nIt *fell* #emph[fast] in all ponds @a.\n"
    assert prose(".typ", text) == ["Depth", "It fell fast in all ponds."]


def test_files_and_labels_are_declared():
    manuscript = read(
        ".typ", '#include "a.typ"\n#let l = label("def:" + x)\n#bibliography(("a.bib", "b.yml"), style: "apa")'
    )
    assert [(found.kind, found.value) for found in manuscript.declarations] == [
        ("import", "a.typ"),
        ("label", "def:*"),
        ("bibliography", "a.bib"),
        ("bibliography", "b.yml"),
    ]
    assert declared(read(".typ", "= Method <method>"), "label") == [("method", "")]
