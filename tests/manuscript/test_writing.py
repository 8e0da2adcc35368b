from pathlib import PurePath

import pytest

from multilo_ls.core.edit import apply_edits
from multilo_ls.manuscript.formats import format_of
from tests.manuscript.checks import declared, markers, read


@pytest.mark.parametrize(
    ("suffix", "before", "key", "swapped", "added"),
    [
        (".md", "[@a, p. 4]", "b", "[@b, p. 4]", "[@a, p. 4; @b]"),
        (".md", "@a says", "b.", "@{b.} says", "@a [@{b.}] says"),
        (".tex", r"\cite{a}", "b", r"\cite{b}", r"\cite{a,b}"),
        (".tex", r"\cite[4]{a}", "b", r"\cite[4]{b}", r"\cite[4]{b,a}"),
        (".typ", "@a", "b/c", '#cite(label("b/c"))', '@a #cite(label("b/c"))'),
        (".typ", "#cite(<a>)", "b/c", '#cite(label("b/c"))', '#cite(<a>) #cite(label("b/c"))'),
    ],
)
def test_a_key_is_swapped_or_added_in_the_format_s_syntax(suffix, before, key, swapped, added):
    syntax, [marker] = format_of(PurePath(f"a{suffix}")), markers(suffix, before)
    old = marker.citations[-1].span
    assert apply_edits(before, [syntax.replace_key(before, old, key)]) == swapped
    assert apply_edits(before, [syntax.add_key(before, marker.span, old, key)]) == added


@pytest.mark.parametrize(
    ("suffix", "text", "expected"),
    [
        (".md", "Text", ["new.bib"]),
        (".md", "---\r\ntitle: T\r\n---\r\nText", ["new.bib"]),
        (".md", "---\nbibliography:\n---\n", ["new.bib"]),
        (".md", "---\nbibliography: a.bib # mine\ntitle: T\n---\n", ["a.bib", "new.bib"]),
        (".md", "---\nbibliography: ['a.bib']\n---\n", ["a.bib", "new.bib"]),
        (".md", "---\nbibliography:\n  - a.bib\ntitle: T\n---\n", ["a.bib", "new.bib"]),
        (".tex", "% \\bibliography{old}\n\\bibliography{a}", ["a", "new"]),
        (".tex", "\\addbibresource{a.bib} % mine\n", ["a.bib", "new.bib"]),
        (".typ", '#bibliography("a.bib", style: "apa")', ["a.bib", "new.bib"]),
        (".typ", '#bibliography(("a.bib",))', ["new.bib", "a.bib"]),
    ],
)
def test_a_bibliography_is_declared_beside_the_others(suffix, text, expected):
    after = apply_edits(text, [format_of(PurePath(f"a{suffix}")).declare(text, "new.bib")])
    assert [name for name, _ in declared(read(suffix, after), "bibliography")] == expected


@pytest.mark.parametrize(
    ("suffix", "before", "typed"),
    [
        (".md", "It fell [@a; @le", "le"),
        (".md", "ada@exa", None),
        (".tex", "\\citep[see][]{a,\n le", "le"),
        (".tex", "\\textcites{a}[4]{", ""),
        (".tex", "\\cite{a} \\emph{le", None),
        (".typ", "#cite(<le", "le"),
    ],
)
def test_the_key_being_typed_is_found(suffix, before, typed):
    assert format_of(PurePath(f"a{suffix}")).key_being_typed(before, {}) == typed
