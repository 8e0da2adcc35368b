"""References that stand in a manuscript itself."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from multilo_ls.core.reference import Reference
from multilo_ls.library.formats import bibtex, csl_yaml
from multilo_ls.library.formats.reading import Reading
from multilo_ls.manuscript.block import Declaration, DeclarationKind


def own_references(path: Path, text: str, found: Declaration) -> Iterator[Reference]:
    if found.kind is DeclarationKind.BIBITEM:
        yield Reference(found.value, path, found.span, title=found.detail)
    elif found.kind is DeclarationKind.REFERENCES:
        yield from _placed(csl_yaml.read(found.value, path), found.span.start)
    elif found.kind is DeclarationKind.WRITTEN_FILE and found.value.endswith(".bib"):
        start = found.span.end
        yield from _placed(bibtex.read(text[start : text.find(r"\end{filecontents", start)], path, {}), start)


def _placed(reading: Reading, start: int) -> Iterator[Reference]:
    """An entry that is too broken to read still has its key."""
    read = {reference.key for reference in reading.references}
    broken = [Reference(one.key, one.path, one.span) for one in reading.findings if one.key and one.key not in read]
    return (replace(reference, span=reference.span.shifted(start)) for reference in (*reading.references, *broken))
