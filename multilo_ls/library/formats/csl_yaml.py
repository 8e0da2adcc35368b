"""CSL-YAML: a list of items, bare or under `references:`."""

import re
from collections.abc import Sequence
from pathlib import Path
from textwrap import indent

from multilo_ls.core.edit import Edit
from multilo_ls.core.reference import Reference
from multilo_ls.core.span import Span
from multilo_ls.library.csl import add_item, from_markdown, listed
from multilo_ls.library.formats.appending import insertion
from multilo_ls.library.formats.csl_json import written_item
from multilo_ls.library.formats.reading import Reading, safe_from_html
from multilo_ls.library.formats.yaml_tree import Scalar, Table, dump, trees

_LINE_START = r"(?<![^\r\n])"
_LIST = re.compile(rf"{_LINE_START}references:[ \t]*(\[\s*\])?")
_ITEM = re.compile(rf"{_LINE_START}( *)-\s")
_ID = re.compile(r"""\bid:[ \t]*["']?([^\s"',}]+)""")


def read(text: str, path: Path) -> Reading:
    reading = Reading(path)
    entry_start = re.compile(rf"{_LINE_START}{_margin(text)}-\s")
    for tree in trees(text, reading, entry_start, _ID):
        if isinstance(tree, Scalar):
            continue  # A banner above the document.
        for item in listed(tree.get("references") if isinstance(tree, Table) else tree):
            if isinstance(item, Table):
                key = item.get("id") or item.get("citation-key")
                add_item(reading, item, key.span if isinstance(key, Scalar) else item.start, from_markdown)
            elif isinstance(item, str) and item:
                at = max(0, text.find(item))
                reading.broken(Span(at, at), "", "has no fields")
    return reading


def append(text: str, references: Sequence[Reference]) -> list[Edit]:
    added = indent(dump([written_item(reference, _escaped) for reference in references]), _margin(text))
    heading, first = _LIST.search(text), _ITEM.search(text)
    if heading and heading[1]:
        return [Edit(Span(*heading.span(1)), insertion(text, 0, "\n" + added.rstrip("\n")).text)]
    if not (start := heading or first):
        added = f"references:\n{added}"
    # The list ends at the next field of the document, or at the document's own end marker.
    after = start and re.compile(rf"{_LINE_START}(?:---|\.\.\.|\w)").search(text, start.end())
    end = after.start() if after else len(text)
    return [insertion(text, end, added if not end or text[end - 1] in "\r\n" else f"\n{added}")]


def _margin(text: str) -> str:
    heading = _LIST.search(text)
    return first[1] if (first := _ITEM.search(text, heading.end() if heading else 0)) else ""


def _escaped(text: str) -> str:
    return safe_from_html(re.sub(r"[\\*_`\[\]$@^~]", r"\\\g<0>", text))
