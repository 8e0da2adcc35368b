import re
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from multilo_ls.core.lines import LineIndex
from multilo_ls.core.reference import Name
from multilo_ls.library import formats
from tests.library.reading import CSL_JSON, CSL_YAML, HAYAGRIVA, RIS, SAMPLES, WRITABLE, facts, library_of

AUTHORS = (Name("Çalık", "Deniz"), Name("van der Berg", "Jo"))
WORKS = [
    ("article-journal", "Pond depth in dry years", AUTHORS, 2019, "Field Notes", "10.1000/pond"),
    ("book", "Reed growth", (Name("Birch", "Sam"),), 2020, "", ""),
]
SAVINGS = {
    "clean": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n\n"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "no final newline": str.rstrip,
    "banner": lambda text: f"Exported from Example Index 🙂\n2 May\n\n{text}",
}


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("saving", SAVINGS)
def test_every_format_gives_the_same_works_however_it_is_saved(name, saving):
    text = SAVINGS[saving](SAMPLES[name])
    library = library_of(text, "misnamed.ris")
    assert [facts(reference) for reference in library.references] == WORKS
    assert not library.findings
    if name in WRITABLE:
        assert [reference.span.of(text) for reference in library.references] == ["alder2019", "birch2020"]


def check_field(tex, plain):
    assert library_of(f"@misc{{k, title = {{{tex}}}}}").references[0].title == plain


def test_tex_becomes_plain_text():
    check_field(r"Stra\ss e, \v{S}koda, {\o}l, \"Uber, \c ca", "Straße, Škoda, øl, Über, ça")
    check_field(r"\emph{E. coli} and {\it in vivo} \textbf{{DNA}}", "E. coli and in vivo DNA")
    check_field(r"$\alpha$-helix at 5\,$\mu$m, $p < 0.05$", "α-helix at 5 μm, p < 0.05")
    check_field("40% of R&D, from $5 to $10 -- <i>really</i>", "40% of R&D, from $5 to $10 – really")
    check_field(r"A lone \{ brace", "A lone { brace")
    check_field("Within ~5 km", "Within ~5 km")


def test_the_ways_to_write_a_name():
    tex = (
        r"Ludwig van Beethoven AND {Barnes and Noble} and King, Jr., M.~L. and {\'E}mile Zola and family=Dijk, given=T"
    )
    assert library_of(f"@misc{{k, author = {{{tex}}}}}").references[0].authors == (
        Name("van Beethoven", "Ludwig"),
        Name("Barnes and Noble"),
        Name("King", "M. L.", "Jr."),
        Name("Zola", "Émile"),
        Name("Dijk", "T"),
    )


@pytest.mark.parametrize(
    ("field", "paths"),
    [
        (r"C\:\\Users\\a\\storage\\AB12CD34\\a b.pdf;/b.html", (r"C:\Users\a\storage\AB12CD34\a b.pdf", "/b.html")),
        (r"Full Text PDF:C\:\\x\\a.pdf:application/pdf", (r"C:\x\a.pdf",)),
        (r":pdfs/a\_b.pdf:PDF", ("pdfs/a_b.pdf",)),
        (r":C$\backslash$:/Users/a/M{\"{u}}ller.pdf:pdf", ("C:/Users/a/Müller.pdf",)),
        (r"C:\papers\_old\a.pdf", (r"C:\papers\_old\a.pdf",)),
        ("Snapshot:files/12/a.html:text/html", ("files/12/a.html",)),
        ("papers/Ponds: a review.pdf", ("papers/Ponds: a review.pdf",)),
    ],
)
def test_file_fields(field, paths):
    assert library_of(f"@misc{{k, file = {{{field}}}}}").references[0].files == paths


def test_comments_hide_entries_and_fields():
    text = "% @book{a,}\n@comment{\n@book{b,}\n}\nme@home (x)\n@BOOK{c, % why\n% title={X},\nTITLE={C}}"
    library = library_of(text)
    assert [(one.key, one.title) for one in library.references] == [("c", "C")]
    assert not library.findings


def check_broken(text, line):
    library = library_of(text)
    (finding,) = library.findings
    assert (finding.code, finding.key, finding.span.of(text)) == ("broken-entry", "alder2019", "alder2019")
    assert LineIndex(text).position(finding.span.start)[0] + 1 == line
    assert library.knows("alder2019")
    assert library.complete
    assert library.get("birch2020").title == "Reed growth"


@pytest.mark.parametrize(
    "entry",
    [
        "@book{alder2019,\n title = {Pond {depth},\n year = 2019\n}",
        "@book{alder2019,\n title = {Pond} depth},\n year = 2019\n}",
        "@book{alder2019,\n title = {Pond depth}},\n year = 2019\n}",
        '@book{alder2019,\n title = "Pond depth,\n year = 2019\n}',
        "@book{alder2019,\n title = {Pond depth},\n year = 2019\n",
        "@book{alder2019\n title = {Pond depth},\n year = 2019\n}",
        "@book{alder2019 title = {Pond depth}}",
        "@book alder2019,\n title = {Pond depth},\n year = 2019\n}",
    ],
)
def test_a_broken_bibtex_entry_costs_only_itself(entry):
    check_broken(f"\n{entry}\n@book{{birch2020, title = {{Reed growth}}}}", line=2)


def test_a_broken_entry_in_another_format_costs_only_itself():
    check_broken(CSL_JSON.replace('Notes",', 'Notes"'), line=3)
    check_broken(CSL_JSON.replace('Notes",', "Notes,"), line=3)
    check_broken(CSL_JSON.replace('Notes",', 'Notes"').replace("\n", ""), line=1)
    check_broken(CSL_YAML.replace("Field Notes", "Field: Notes"), line=7)
    check_broken(HAYAGRIVA.replace("Field Notes", "Field: Notes"), line=1)
    check_broken(RIS.replace("TY  - JOUR\n", ""), line=1)


def test_a_banner_that_looks_like_yaml():
    assert [facts(one) for one in library_of(f"Search:\n  query: ponds\n{RIS}").references] == WORKS


def test_ris_that_passed_through_a_word_processor():
    text = RIS.replace("TI  -", "TI\xa0 –")
    assert [facts(one) for one in library_of(text).references] == WORKS


def test_a_missing_end_tag_loses_nothing():
    assert [facts(one) for one in library_of(RIS.replace("ER  -", "")).references] == WORKS


@pytest.mark.parametrize("text", ["<html>Sign in</html>", CSL_JSON[:300], '{"error": "Forbidden"}'])
def test_a_file_that_cannot_be_read_to_its_end_is_incomplete(text):
    assert not library_of(text).complete


def test_keys_made_for_keyless_entries_do_not_depend_on_their_order():
    records = [f"TY  - JOUR\nAU  - Lee, A\nAU  - Kim, B\nTI  - Ponds {n}\nPY  - 2020\nER  -\n" for n in ("I", "II")]
    one, other = (library_of("".join(order)) for order in (records, records[::-1]))
    assert {(r.key, r.title) for r in one.references} == {(r.key, r.title) for r in other.references}
    assert [reference.key for reference in one.references] == ["lee2020ponds", "lee2020pondsa"]
    assert one.get("Lee_Kim_2020").title == "Ponds I"  # As pandoc names it.


@pytest.mark.parametrize("name", SAMPLES)
def test_what_a_terminal_or_a_chat_wraps_around_a_file_is_passed_over(name):
    coloured = re.sub(r"(?m)^.*Pond depth.*$", "\x1b[32m\\g<0>\x1b[0m", SAMPLES[name])
    for text in (coloured, f"```text\n{SAMPLES[name]}```\n"):
        library = library_of(text, name)
        assert ([facts(one) for one in library.references], library.findings) == (WORKS, ())


def test_json_of_another_kind_is_named():
    library = library_of('{"config": {"id": "36a3"}, "items": [{"citationKey": "lee", "title": "T"}]}', "a.json")
    assert not library.references
    assert "not CSL-JSON" in library.findings[0].message


@pytest.mark.parametrize("name", SAMPLES)
def test_an_undeclared_bibliography_is_recognised(name):
    assert formats.is_bibliography(Path(name), SAMPLES[name])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("package.json", '{"name": "x", "author": "Lee", "title": "X", "type": "module"}'),
        (".zenodo.json", '{"title": "X", "creators": [{"family": "Lee"}]}'),
        ("todo.json", '[{"id": 1, "title": "Buy milk", "type": "task"}]'),
        ("_quarto.yml", "project:\n  type: book\nbook:\n  title: Ponds\n  author: Lee, A\n  date: today\n"),
        ("meta.yaml", "title: Ponds\nauthor:\n  - name:\n      family: Lee\n"),
        ("notes.txt", "Please cite:\n\n@book{a, title = {A}}\n"),
        ("empty.bib", ""),
    ],
)
def test_other_files_are_not(name, text):
    assert not formats.is_bibliography(Path(name), text)


DAMAGE = st.lists(
    st.tuples(
        st.integers(0, 600), st.integers(0, 12), st.text("{}[]()\"'@%#\\,=:-&*$ \n\r\tak1é🙂\u2028\x85", max_size=5)
    ),
    max_size=4,
)


@pytest.mark.parametrize("name", SAMPLES)
@given(damage=DAMAGE)
def test_no_reader_raises_and_every_span_is_its_key(name, damage):
    text = SAMPLES[name]
    for at, length, inserted in damage:
        text = text[:at] + inserted + text[at + length :]
    reading = formats.read(text, Path(name))
    for reference in reading.references:
        assert reference.span.end <= len(text)
        if reference.key.isalnum():
            assert reference.span.of(text).strip() == reference.key
    assert all(finding.span.end <= len(text) for finding in reading.findings)
    formats.is_bibliography(Path(name), text)
