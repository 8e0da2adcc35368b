"""Cuts BibTeX into entries and fields. Unlike bibtexparser it keeps offsets, and reads on past a missing comma."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from multilo_ls.core.span import Span

MAX_NESTING = 10
# Or forty lines of `@string{a = a # a}` would fill the memory.
_MOST_PIECES = 1000
_LONGEST_EXPANSION = 10_000

_START = re.compile(r"%[^\r\n]*|(?<![\w.])@[ \t]*([A-Za-z][\w-]*)(?:\s*([{(])|(?=[ \t]+[^\s,]+,\s*\w+\s*=))")
_NEXT_ENTRY = re.compile(r"[\r\n][ \t]*@[ \t]*[A-Za-z][\w-]*\s*[{(]|(?<=\})[ \t]*@\w+\{[^\s,{}]+,")
_GAP = r"\s*+(?:%[^\r\n]*+\s*+)*"
_KEY = re.compile(rf"{_GAP}(?:([^\s,{{}}]+(?:[ \t]+[^\s,{{}}=]+)*){_GAP}(?=[,}}])|([^\s,{{}}=]+)(?=\s+[\w-]+\s*=))?")
_KEY_IN_BRACKETS = re.compile(r"\s*([^\s,{}=)]+)(?=\s*\))")
_KEYLESS = re.compile(rf'{_GAP}[\w-]+\s*=\s*[{{"\d]')
_SEPARATOR = re.compile(rf"{_GAP}((?:,{_GAP})*)")
_NEXT_FIELD = re.compile(r"[\r\n][ \t]*(?=[\w-]+[ \t]*=)")


@dataclass(slots=True)
class Entry:
    type: str
    key: Span
    fields: dict[str, str] = field(default_factory=dict)
    """TeX, with macros expanded and pieces joined."""
    places: dict[str, tuple[int, int]] = field(default_factory=dict)
    fault: str = ""
    end: int = 0


@dataclass(frozen=True)
class _Grammar:
    group: re.Pattern[str]
    piece: re.Pattern[str]
    field: re.Pattern[str]


def entries(text: str, macros: dict[str, str]) -> Iterator[Entry]:
    """Adds the file's @string definitions to `macros` as it meets them."""
    at = limit = 0
    while start := _START.search(text, at):
        at = start.end()
        if not (kind := (start[1] or "").lower()):
            continue
        if kind in ("comment", "preamble"):
            at = group.end() if (group := _grammar(False).group.match(text, at - 1)) else at
            continue
        if limit < at:
            # An unclosed brace must not swallow the entries below it.
            limit = following.start() if (following := _NEXT_ENTRY.search(text, at)) else len(text)
        entry = _entry(text, start, limit, macros, escapes=False)
        if entry.fault and "\\" in text[at:limit]:
            # BibTeX counts \{ as a brace, while Biber and pandoc don't.
            second = _entry(text, start, limit, macros, escapes=True)
            entry = entry if second.fault else second
        at = entry.end
        if kind == "string":
            macros.update(entry.fields)
        if kind != "string" or entry.fault:
            yield entry


def _entry(text: str, start: re.Match[str], limit: int, macros: dict[str, str], escapes: bool) -> Entry:
    grammar, at = _grammar(escapes), start.end()
    entry = Entry(start[1].lower(), Span(at, at), fault="" if start[2] else "has no opening brace")
    closer = ")" if start[2] == "(" else "}"
    key = (closer == ")" and _KEY_IN_BRACKETS.match(text, at, limit)) or _KEY.match(text, at, limit)
    if entry.type != "string" and key and key.lastindex and not _KEYLESS.match(text, at, limit):
        entry.key, at = Span(*key.span(key.lastindex)), key.end()
    previous = "the key" if entry.key.start < entry.key.end else ""
    while True:
        if found := grammar.field.match(text, at, limit):
            comma, name, value, more = found.groups()
            if previous and not comma:
                entry.fault = entry.fault or f"lacks a comma after {previous}"
            name, at = name.lower(), found.end()
            if name not in entry.fields:
                pieces = grammar.piece.findall(value + more) if more else (value,)
                texts = [p[1:-1] if p[0] in '{"' else macros.get(p.lower(), p) for p in pieces[:_MOST_PIECES]]
                entry.fields[name] = "".join(texts)[: len(value) + len(more) + _LONGEST_EXPANSION]
                entry.places[name] = found.span(3)
            previous = f'its field "{name}"'
            continue
        at = separator.end() if (separator := _SEPARATOR.match(text, at, limit)) else at
        if text.startswith(closer, at, limit):
            stray = grammar.field.match(text, at + 1, limit)
            if not (stray and stray[1]):
                entry.end = at + 1
                return entry
            entry.fault = entry.fault or f"has a closing brace too many after {previous or 'its start'}"
            at += 1
        elif at >= limit:
            entry.fault, entry.end = entry.fault or "has no closing brace", limit
            return entry
        else:
            entry.fault = entry.fault or f"can't be read after {previous or 'its start'}: check its braces and quotes"
            at = resume.end() if (resume := _NEXT_FIELD.search(text, at, limit)) else limit


@cache
def _grammar(escapes: bool) -> _Grammar:
    filler = r"[^{}\\]*+(?:\\.[^{}\\]*+)*" if escapes else "[^{}]*+"
    group = rf"\{{{filler}\}}"
    for _ in range(MAX_NESTING):
        group = rf"\{{{filler}(?:{group}{filler})*\}}"
    piece = rf"""{group}|"[^"{{}}\\]*+(?:(?:\\[^{{}}]|\\(?=[{{}}])|{group})[^"{{}}\\]*+)*"|[^\s,#{{}}()"=%]+"""
    name = r"""[^\s,#{}()"=%@]+(?:[ \xa0][\w-]+){0,3}"""
    whole = rf"{_GAP}((?:,{_GAP})*)({name})\s*=\s*({piece})((?:\s*#\s*(?:{piece}))*)"
    return _Grammar(re.compile(group, re.S), re.compile(piece, re.S), re.compile(whole, re.S))
