"""CSL-JSON, read one item at a time so that a broken one costs only itself."""

import json
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from textwrap import indent
from typing import Any

from multilo_ls.core.edit import Edit
from multilo_ls.core.problem import Problem
from multilo_ls.core.reference import Reference
from multilo_ls.core.span import Span
from multilo_ls.library.csl import VERBATIM, add_item, key_of, to_csl
from multilo_ls.library.formats.appending import insertion
from multilo_ls.library.formats.file_field import write_files
from multilo_ls.library.formats.reading import Reading, safe_from_html, tidy

_LIST = re.compile(r'(?:\A|[\r\n])[ \t]*\[(?=\s*[{\]])|"(?:references|items)"\s*:\s*\[(?=\s*[{\]])')
_WRAPPER = re.compile(r'\s*\{\s*"(?:references|items)"')
_ID = re.compile(r'"(?:id|citation-key)"\s*:\s*(?:"((?:[^"\\\r\n]|\\.)*)"|([\d.]+))', re.I)
_NEXT_EXPORT = re.compile(r'(?:\{\s*"(?:references|items)"\s*:\s*\[\s*)?(?=\{)')
"""Two may be pasted into one file."""
_BETWEEN_ITEMS = re.compile(r"[\s,]*")
_STRING_OR_BRACE = re.compile(r'"(?:[^"\\\r\n]|\\.)*"|[{}]')
_DECODER = json.JSONDecoder(strict=False)


def read(text: str, path: Path) -> Reading:
    return _scan(text, path)[0]


def append(text: str, references: Sequence[Reference]) -> list[Edit]:
    items = [json.dumps(written_item(one, safe_from_html), ensure_ascii=False, indent=2) for one in references]
    added = indent(",\n".join(items), "  ")
    if not text.strip():
        return [insertion(text, len(text), f"[\n{added}\n]\n")]
    reading, closing = _scan(text, Path())
    if closing is None or reading.findings:
        raise Problem("The bibliography is not a well-formed JSON list, so nothing was added. Mend it and try again.")
    end = len(text[:closing].rstrip())
    comma = "" if text[end - 1] in "[," else ","
    return [insertion(text, end, f"{comma}\n{added}" + ("\n" if end == closing else ""))]


def written_item(reference: Reference, escape: Callable[[str], str]) -> dict[str, Any]:
    item: dict[str, Any] = to_csl(reference) | ({"file": write_files(reference.files)} if reference.files else {})
    for role in ("author", "editor"):
        if role in item:
            item[role] = [{part: escape(text) for part, text in name.items()} for name in item[role]]
    return {name: escape(v) if isinstance(v, str) and name not in VERBATIM else v for name, v in item.items()}


def _scan(text: str, path: Path) -> tuple[Reading, int | None]:
    """Also gives the offset of the bracket that closes the list."""
    reading = Reading(path)
    is_single = text.lstrip().startswith("{") and not _WRAPPER.match(text)
    opening = None if is_single else _LIST.search(text)
    at = opening.end() if opening else 0
    while (at := _skip(text, at)) < len(text):
        if text[at] == "]":
            if not (following := _NEXT_EXPORT.search(text, at)):
                return reading, at
            at = following.end()
        try:
            item, end = _DECODER.raw_decode(text, at)
            cause = "is not a JSON object"
        except (ValueError, RecursionError) as error:
            item, end = None, _end_of_broken(text, at)
            cause = f"is not valid JSON ({getattr(error, 'msg', 'too deep or too long').removesuffix(' at')})"
        stated = [(_key(found), Span(*found.span(found.lastindex or 0))) for found in _ID.finditer(text, at, end)]
        if isinstance(item, dict) and is_single and not {"id", "citation-key", "title"} & set(map(str.lower, item)):
            return reading.unreadable(f"{path.name} is JSON, but not CSL-JSON. Export it again as CSL-JSON."), None
        if isinstance(item, dict):
            key = key_of({name.lower(): value for name, value in item.items()})
            add_item(reading, item, next((span for name, span in stated if name == key), Span(at, at)))
        else:
            # A fault may hide where an item ends, so every key near it is spared.
            for key, span in stated or [("", Span(at, at))]:
                reading.broken(span, key, cause)
        at = end
    if opening:
        reading.unreadable(f'{path.name} ends before its closing "]", so entries may be missing. Export it again.')
    return reading, None


def _skip(text: str, at: int) -> int:
    return between.end() if (between := _BETWEEN_ITEMS.match(text, at)) else at


def _key(found: re.Match[str]) -> str:
    try:
        return tidy(found[2] or _DECODER.decode(f'"{found[1]}"'))
    except ValueError:
        return tidy(found[1])


def _end_of_broken(text: str, start: int) -> int:
    """The next item is the one indented alike. In a file on one line, only the braces can tell."""
    margin = re.search(r"[\r\n]([ \t]*)\Z", text[max(0, start - 40) : start])
    if margin and text[start] == "{":
        after = re.compile(rf"[\r\n]{margin[1]}(?:\}},\s*)?(?=\{{)|\]\s*\Z").search(text, start)
        return len(text) if not after else after.start() if after[0][0] == "]" else after.end()
    depth = 0
    for token in _STRING_OR_BRACE.finditer(text, start):
        if token[0] == "{" and depth == 0 and token.start() > start:
            return token.start()
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if token[0] == "}" and depth <= 0:
            return token.end()
    return max(start + 1, len(text.rstrip().removesuffix("]")))
