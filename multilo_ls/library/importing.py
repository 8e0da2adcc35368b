"""Plans an import. Nothing here reads or writes a file."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from multilo_ls.core.edit import Revision
from multilo_ls.core.problem import Problem
from multilo_ls.core.reference import Reference
from multilo_ls.library import formats
from multilo_ls.library.keys import KeyStyle, TakenKeys, style_of
from multilo_ls.library.library import Library
from multilo_ls.library.words import squeezed
from multilo_ls.library.works import Works

_GENERATED = re.compile(
    r"""Automatically\ generated\ by\ Mendeley | Any\ changes\ to\ this\ file\ will\ be\ lost
    | ^[%\#].{0,40}(?:[Aa]uto(?:matically)?[- ]?generated|Better\ Bib(?:La)?TeX|[Dd]o\ not\ edit|DO\ NOT\ EDIT)
    | Better\ BibTeX\ quality\ report | ^@Manual\{R-base,""",
    re.X | re.M,
)
_TRACE_OF_ZOTERO = re.compile(
    r"""[\\/]storage[\\/]+[A-Z0-9]{8}[\\/] | zotero\.org/(?:users|groups)/ | \bcitation-key"?:
    | ^\ \ langid\ =\ \{ | ^\ \ title\ =\ \{.*\{\{ | ^@\w+\{[a-z-]+_\w+_(?:\d{4}|nodate)(?:-\d)?,\r?\n\t""",
    re.X | re.M,
)


@dataclass(frozen=True, slots=True)
class Duplicate:
    reference: Reference
    of: str
    """The key that the work already has."""


@dataclass(frozen=True, slots=True)
class Import:
    added: tuple[Reference, ...]
    skipped: tuple[Duplicate, ...]
    revision: Revision

    @property
    def key(self) -> str:
        """For an import of one work: the key that it was given, or had already."""
        return self.added[0].key if self.added else self.skipped[0].of


def plan_import(references: Iterable[Reference], library: Library, target: Path, text: str) -> Import:
    """`text` is the target's, or "" if it is new. Raises a `Problem` if it can't take entries."""
    before = formats.read(text, target)
    entries = [one for one in library.references if library.has_entry(one.key)] + [
        r for r in before.references if r.key
    ]
    broken = [finding.key for finding in (*library.findings, *before.findings) if finding.code == "broken-entry"]
    taken = TakenKeys(entries, broken)
    works, style = Works(entries), style_of(entries)
    by_title = {squeezed(entry.title): entry for entry in entries}
    added, skipped = [], []
    for reference in references:
        if same := works.same_as(reference) or _same_by_title(reference, by_title.get(squeezed(reference.title))):
            skipped.append(Duplicate(reference, same[0].key))
            continue
        key = taken.claim(_key(reference, style))
        files = tuple(_from_folder(file, reference.path.parent, target.parent) for file in reference.files)
        added.append(replace(reference, key=key, path=target, aliases=(), files=files))
        works.add(added[-1])
        by_title[squeezed(reference.title)] = added[-1]
    revision = Revision(target, text, tuple(formats.append(text, target, added)) if added else ())
    after = formats.read(revision.result, target).references
    if [one.key for one in after] != [one.key for one in (*before.references, *added)]:
        raise Problem(f"{target.name} is laid out in a way that can't be added to safely. Choose another bibliography.")
    return Import(tuple(added), tuple(skipped), revision)


def is_generated(path: Path, text: str) -> bool:
    """Whether another program seems to write this file, and so would erase what is added to it.

    Zotero doesn't sign its exports, so it is told by its habits. A wrong yes costs only a second bibliography.
    """
    if _GENERATED.search(text) or re.search(r"zotero|mendeley|^my library$|^exported items$", path.stem, re.I):
        return True
    entries = len(re.findall(r"""^[ \t-]*title\b|"title":|^T[I1]  -""", text, re.I | re.M))
    return len(_TRACE_OF_ZOTERO.findall(text)) > entries * 0.2


def _key(reference: Reference, style: KeyStyle | None) -> str:
    """Where the project has no style, an export's own key stays, as the writer may have cited it already."""
    is_usable = re.fullmatch(r"[^\W\d]\w*(?:[-:./]\w+)*", reference.key)
    return reference.key if is_usable and not style else (style or KeyStyle()).key(reference)


def _same_by_title(reference: Reference, entry: Reference | None) -> list[Reference]:
    """A PDF may not give its authors or year, and some entries have a title and nothing more."""
    is_pdf = reference.path.suffix.lower() == ".pdf"
    if not entry or (reference.authors and entry.authors and not is_pdf):
        return []
    stated = [(one.doi.lower(), one.url) for one in (reference, entry)]
    conflict = any(ours and theirs and ours != theirs for ours, theirs in zip(*stated, strict=True))
    is_equal = all(
        getattr(entry, name) == getattr(reference, name) for name in ("year", "abstract", "container", "url")
    )
    is_telling = is_pdf and len(entry.title) > 25
    return [entry] if not conflict and (is_equal or is_telling) else []


def _from_folder(file: str, origin: Path, folder: Path) -> str:
    """A relative path still has to lead to its file from the new bibliography."""
    is_absolute = re.match(r"[A-Za-z]+:|[\\/~]|(?:home|Users)/", file)
    path = Path(file) if is_absolute else origin / file
    if path.is_relative_to(folder):
        return path.relative_to(folder).as_posix()
    return file if is_absolute else path.as_posix()
