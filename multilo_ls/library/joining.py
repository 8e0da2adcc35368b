"""References for PDFs that have no entry."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from multilo_ls.core.reference import Reference
from multilo_ls.core.span import Span
from multilo_ls.library.document import Document
from multilo_ls.library.formats.bibtex_names import read_names
from multilo_ls.library.keys import KeyStyle, TakenKeys
from multilo_ls.library.library import Library


def reference_of(path: Path, document: Document) -> Reference:
    """Without a key."""
    return Reference(
        "",
        path,
        Span(0, 0),
        type="article-journal" if document.doi else "document",
        title=document.title or path.stem,
        authors=read_names(document.authors),
        year=document.year,
        doi=document.doi,
    )


def joined(pdfs: Mapping[Path, Document], library: Library) -> list[Reference]:
    """A PDF goes by its file name where that could be cited. Copies of one paper join once."""
    taken = TakenKeys(library.references)
    references: dict[str, Reference] = {}
    for path, document in pdfs.items():
        if document.content and (work := document.doi.lower() or document.content) not in references:
            reference = reference_of(path, document)
            key = taken.claim(path.stem if re.fullmatch(r"\w+(?:[-.]\w+)*", path.stem) else KeyStyle().key(reference))
            references[work] = replace(reference, key=key)
    return list(references.values())
