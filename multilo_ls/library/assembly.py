"""Makes one library of several files: inheritance between entries, keys for those without, and duplicates."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from multilo_ls.core.finding import Finding, Severity
from multilo_ls.core.reference import Reference
from multilo_ls.library.formats.reading import Mention, Reading
from multilo_ls.library.keys import KeyStyle, TakenKeys
from multilo_ls.library.library import Library

_SHARED = ("authors", "editors", "year", "month", "day", "container")
_MAX_ANCESTORS = 4


def assemble(readings: Sequence[Reading], extra: Sequence[Reference] = ()) -> Library:
    entries = [reference for reading in readings for reference in reading.references]
    mentions = [mention for reading in readings for mention in reading.mentions]
    references = _with_keys(with_inheritance(entries, mentions))
    findings = [finding for reading in readings for finding in reading.findings] + _duplicates(references)
    # A \bibitem made from an entry, as in a pasted .bbl, is that entry again.
    keys = {reference.key for reference in references}
    references = _with_keys(references + [reference for reference in extra if reference.key not in keys])
    complete = all(reading.complete for reading in readings)
    return Library(tuple(references), tuple(findings), complete, tuple(mentions))


def with_inheritance(entries: list[Reference], mentions: list[Mention]) -> list[Reference]:
    parents: defaultdict[tuple[Path, int], list[Mention]] = defaultdict(list)
    for mention in mentions:
        if mention.field in ("crossref", "xdata"):
            parents[mention.path, mention.entry].append(mention)
    by_key = {entry.key.lower(): entry for entry in reversed(entries)}
    works = [entry for entry in entries if entry.type != "xdata"]
    return [_with_ancestors(work, parents, by_key, _MAX_ANCESTORS) for work in works] if parents else works


def _with_ancestors(
    child: Reference, parents: Mapping[tuple[Path, int], list[Mention]], by_key: Mapping[str, Reference], depth: int
) -> Reference:
    for mention in parents.get((child.path, child.span.start), [])[:10] if depth else ():
        if not (parent := by_key.get(mention.key.lower())):
            continue
        parent = _with_ancestors(parent, parents, by_key, depth - 1)
        # A chapter's title and identifiers are its own: with its book's it would pass for the same work.
        names = (*_SHARED, "title", "doi", "url", "abstract") if mention.field == "xdata" else _SHARED
        fields = {name: getattr(child, name) or getattr(parent, name) for name in names}
        if mention.field == "crossref" and not fields["container"]:
            fields["container"] = parent.title
        child = replace(child, **fields, details={**parent.details, **child.details})
    return child


def _with_keys(references: list[Reference]) -> list[Reference]:
    if all(reference.key for reference in references):
        return references
    taken = TakenKeys(references)
    keyed = list(references)
    # In the order of their content, so that exporting again in another order gives each work the same key.
    for *_, at in sorted((one.title, one.doi, at) for at, one in enumerate(references) if not one.key):
        keyed[at] = replace(keyed[at], key=taken.claim(KeyStyle().key(keyed[at])))
    return keyed


def _duplicates(references: list[Reference]) -> list[Finding]:
    first: dict[str, Reference] = {}
    findings = []
    for reference in references:
        if (earlier := first.setdefault(reference.key, reference)) is not reference:
            where = "above" if earlier.path == reference.path else f"in {earlier.path.name}"
            message = f'The key "{reference.key}" is already used {where}. Rename or remove one of the entries.'
            findings.append(
                Finding(reference.path, reference.span, Severity.WARNING, "duplicate-key", message, reference.key)
            )
    return findings
