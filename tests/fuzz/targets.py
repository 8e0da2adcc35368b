"""Each parser, with what must hold of it for any text, and a sample for a fuzzer to start from."""

from functools import partial
from pathlib import Path

from multilo_ls.library import formats
from multilo_ls.library.assembly import assemble
from multilo_ls.library.csl import to_csl
from multilo_ls.library.plain_text import paragraphs
from multilo_ls.library.texts.web_page import read_web_page
from multilo_ls.manuscript.block import DeclarationKind
from multilo_ls.manuscript.formats import format_of
from multilo_ls.manuscript.latex.definitions import cite_macros
from multilo_ls.manuscript.manuscript import Manuscript
from multilo_ls.workspace.structure.own_references import own_references
from tests.library.reading import SAMPLES
from tests.manuscript.checks import check_spans

MARKDOWN = """---
title: A @t
bibliography: [a.bib]
references:
- id: a
  title: T
---

# Head {#s:a}

[see @a, p. 3; -@{b}] @c [4] ^[n @d] ![@e](f) $x$ `y` <!-- z --> {cite}`a,b` {++@k++}

(@ex) Lee (2020) [1].^2^

```{r, fig.cap="@a", child='c.Rmd'}
#| tbl-cap: |
#|   @b
```

------
 a @b
------

References

1. A 2020."""
LATEX = r"""\documentclass[a]{subfiles}\newcommand{\s}[2][x]{\cite[#1]{#2}}\def\n#1{}\let\o\cite
\section[\cite{z}]{A}\s{a}\n{b}\parencites(a)(b)[c][d]{e}{f} $x$ % c
\iffalse\ifx\fi\fi\verb|x|

\footnote{\'e \added{\citet{g}}}\begin{filecontents}{a.bib}@book{a,}\end{filecontents}\import{a}{b}
\bibitem[l]{k} T \entry{a}{b}{} \field{title}{T}\endentry\bibliography{a,b}\end{document}"""
TYPST = """#import "a.typ": *
#let f(x) = { [@a] }
= Head <h>
@b[p. 3] #cite(<c>, form: "prose") #f(<d>) $x #<e>$

/* /* */ */ `r` #footnote[@g] #if a [b] else [c] #label("a" + b)
#bibliography(title: [T], ("a.bib", "b.yml"))"""
MANUSCRIPTS = {"paper.md": MARKDOWN, "paper.tex": LATEX, "paper.typ": TYPST}


def manuscript(name, text):
    syntax = format_of(Path(name))
    first = Manuscript.read(text, syntax)
    definitions = {one.value: one.detail for one in first.declarations if one.kind is DeclarationKind.MACRO}
    unread = [one.value for one in first.declarations if one.kind is DeclarationKind.UNREAD]
    read = Manuscript.read(text, syntax, first, cite_macros(definitions, unread))
    check_spans(read, text)
    for found in read.declarations:
        assert all(one.span.end <= len(text) for one in own_references(Path(name), text, found))
    assert len(read.sections) == len(read.headings)
    syntax.key_being_typed(text[-600:], read.macros)
    syntax.declare(text, "more.bib")


def bibliography(name, text):
    formats.is_bibliography(Path(name), text)
    library = assemble([formats.read(text, Path(name))])
    assert all(0 <= one.span.start <= one.span.end <= len(text) for one in (*library.references, *library.findings))
    assert all(to_csl(reference)["id"] for reference in library.references)


TARGETS = {
    **{name: (partial(manuscript, name), text) for name, text in MANUSCRIPTS.items()},
    **{name: (partial(bibliography, name), text) for name, text in SAMPLES.items()},
    "notes.md": (paragraphs, "---\ncitekey: a\n---\n# Head\n\n- *One* [two](x)\nthree\n\n```\ncode\n```"),
    "page.html": (
        lambda text: read_web_page(text.encode()),
        '<meta name="citation_title" content="T"><h1>T</h1><p>A<td>b</p><h2>References</h2><ol id="refs"><li>c</ol>',
    ),
}
