"""References that stand in a manuscript itself."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from multilo_ls.core.problem import Problem
from multilo_ls.core.reference import Reference
from multilo_ls.core.span import Span
from multilo_ls.library import formats
from multilo_ls.library.csl import references_from_csl
from multilo_ls.manuscript.block import Declaration, DeclarationKind
from multilo_ls.project.rules import split_front_matter

_ID = re.compile(r"""\bid["']?\s*:\s*["']?([^\s"',}]+)""")


def own_references(path: Path, text: str, found: Declaration) -> Iterator[Reference]:
    if found.kind is DeclarationKind.BIBITEM:
        yield Reference(found.value, path, found.span, title=found.detail)
    elif found.kind is DeclarationKind.REFERENCES:
        with suppress(Problem):
            listed = split_front_matter(f"---\n{found.value}---")[0].get("references")
            spans = {key[1]: Span(*key.span(1)) for key in _ID.finditer(found.value)}
            for reference in references_from_csl(listed if isinstance(listed, list) else (), path):
                yield replace(reference, span=spans.get(reference.key, Span(0, 0)).shifted(found.span.start))
    elif found.kind is DeclarationKind.WRITTEN_FILE and found.value.endswith(".bib"):
        start = found.span.end
        for reference in formats.read(text[start : text.find(r"\end{filecontents", start)], path).references:
            yield replace(reference, span=reference.span.shifted(start))
