from pathlib import PurePath

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from multilo_ls.manuscript.formats import format_of
from multilo_ls.manuscript.manuscript import Manuscript
from tests.manuscript.checks import check_spans

PIECES = [
    *"@[](){}<>$`\\#%*_~^|\"':;,.-=!/ \t\n\r\f\u2028🐸é",
    *["\n\n", "\r\n", "```", "---\n", "<!--", "-->", "/*", "*/", "//", "$$", "    ", "# ", "= ", "- ", "1. ", "^["],
    *["lee2020", "[@a]", "@b", "Lee (2020)", "[1]", "References\n", "bibliography: ", "abstract: ", "{++", "++}"],
    *[
        "\\cite",
        "\\cites",
        "\\cite{a}",
        "\\footnote{",
        "\\section{",
        "\\begin{verbatim}",
        "\\end{verbatim}",
        "\\added{",
    ],
    *["\\newcommand", "\\def\\x", "\\let", "\\bibitem{", "\\input", "\\end{document}", "\\replaced{a}"],
    *["#let ", "#if ", " else ", "#cite(<a>)", "#emph[", "#footnote[", "cite(", "label(", "bibliography("],
]
texts = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
formats = pytest.mark.parametrize("syntax", [format_of(PurePath(f"a.{end}")) for end in ("md", "tex", "typ", "txt")])


@formats
@settings(max_examples=400)
@given(text=texts)
def test_every_span_maps_back_to_its_text(syntax, text):
    check_spans(Manuscript.read(text, syntax), text)


@formats
@given(before=texts, old=texts, new=texts, after=texts)
def test_reading_after_an_edit_equals_reading_from_scratch(syntax, before, old, new, after):
    edited = Manuscript.read(before + new + after, syntax, previous=Manuscript.read(before + old + after, syntax))
    fresh = Manuscript.read(before + new + after, syntax)
    assert (edited.blocks, edited.starts, edited.unclosed) == (fresh.blocks, fresh.starts, fresh.unclosed)


@formats
def test_untouched_blocks_are_not_read_again(syntax):
    first = Manuscript.read("One.\n\nTwo.\n\nThree.", syntax)
    second = Manuscript.read("One.\n\nTwo, then.\n\nThree.", syntax, previous=first)
    assert [old is new for old, new in zip(first.blocks, second.blocks, strict=True)] == [True, False, True]
