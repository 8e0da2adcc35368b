"""Reading a manuscript around an edit. One edit follows another, so most of its blocks have been read already."""

from collections import Counter
from pathlib import Path

from multilo_ls.core.edit import Revision
from multilo_ls.manuscript.formats import PLAIN_TEXT, format_of
from multilo_ls.manuscript.macros import CiteMacros
from multilo_ls.manuscript.manuscript import Manuscript

_latest: dict[tuple[str, bool], Manuscript] = {}


def read(path: Path, text: str, macros: CiteMacros | None = None) -> Manuscript:
    """A file that is no manuscript is read as plain text."""
    syntax = format_of(path) or PLAIN_TEXT
    slot = syntax.name, bool(macros)
    manuscript = _latest[slot] = Manuscript.read(text, syntax, _latest.get(slot), macros)
    return manuscript


def differing_blocks(one: Manuscript, other: Manuscript) -> list[int]:
    """The indexes of the blocks in `one` that `other` doesn't have, wherever they stand."""
    spare = Counter((block.text, block.prose) for block in other.blocks)
    differing = []
    for index, block in enumerate(one.blocks):
        spare[block.text, block.prose] -= 1
        if spare[block.text, block.prose] < 0:
            differing.append(index)
    return differing


def sections_of(revision: Revision) -> list[str]:
    """The headings over the edited places, as they read after the edit. Above the first heading it is ""."""
    if not (format_of(revision.path) and revision.edits):
        return [""]
    headings = read(revision.path, revision.result).headings
    titles: list[str] = []
    shift = 0
    for edit in sorted(revision.edits, key=lambda edit: edit.span):
        start = edit.span.start + shift
        end = start + len(edit.text)
        added = [heading.title for heading in headings if start <= heading.span.start < end]
        above = [heading.title for heading in headings if heading.span.start < start][-1:] or [""]
        opens_with_heading = added and added[0] in edit.text.strip().partition("\n")[0]
        titles += added if opens_with_heading else above + added
        shift += end - start - (edit.span.end - edit.span.start)
    return list(dict.fromkeys(titles))
