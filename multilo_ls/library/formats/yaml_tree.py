"""YAML as texts that know their place. Every scalar stays a text, so the title "No" and the key 007 survive."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from multilo_ls.core.span import Span
from multilo_ls.library.formats.reading import Reading

_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")
MAX_DEPTH = 50


class Scalar(str):
    span: Span


class Table(dict[str, Any]):
    start: Span
    pairs: list[tuple[Any, Any]]
    """With repeated keys kept."""


def trees(text: str, reading: Reading, entry_start: re.Pattern[str], key: re.Pattern[str]) -> Iterator[Any]:
    """The file's documents. Where it has a fault, each entry is read alone and the broken ones are reported."""
    import yaml

    text = _CONTROL.sub(" ", text)
    try:
        yield from _documents(text, 0)
    except yaml.YAMLError:
        starts = [found.start() for found in entry_start.finditer(text)]
        if not starts:
            reading.unreadable(f"{reading.path.name} is not valid YAML, and no entry could be told apart in it.")
        for start, end in pairwise([*starts, len(text)]):
            try:
                yield from _documents(text[start:end], start)
            except yaml.YAMLError as error:
                found = key.search(text, start, end)
                cause = f"is not valid YAML ({getattr(error, 'problem', None) or error})"
                reading.broken(Span(*found.span(1)) if found else Span(start, start), found[1] if found else "", cause)


def dump(value: object) -> str:
    import yaml

    return yaml.safe_dump(value, allow_unicode=True, sort_keys=False, width=1_000_000)


def _documents(text: str, offset: int) -> list[Any]:
    """Built from events: PyYAML's own trees recurse, and deep nesting would take the process down."""
    import yaml

    anchors: dict[str | None, Any] = {}
    stack: list[tuple[Any, list[Any]]] = [(None, [])]
    events: Iterator[Any] = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    for event in events:
        node: Any
        if isinstance(event, yaml.CollectionStartEvent):
            if len(stack) > MAX_DEPTH:
                raise yaml.YAMLError("nested too deeply")
            stack.append((event, []))
            continue
        if isinstance(event, yaml.ScalarEvent):
            node = "" if not event.style and event.value in ("null", "~") else event.value
            if len(stack) <= 2 or stack[-1][1][-1:] in (["id"], ["citation-key"]):  # Only keys need their place.
                node = _placed(node, text, event, offset)
            anchors[event.anchor] = node
        elif isinstance(event, yaml.AliasEvent):
            node = anchors.get(event.anchor)
        elif isinstance(event, yaml.CollectionEndEvent):
            opening, children = stack.pop()
            is_list = isinstance(event, yaml.SequenceEndEvent)
            node = anchors[opening.anchor] = (
                children if is_list else _table(children, offset + opening.start_mark.index)
            )
        else:
            continue
        stack[-1][1].append(node)
    return stack[0][1]


def _placed(value: str, text: str, event: Any, offset: int) -> Scalar:
    scalar = Scalar(value)
    start, end = event.start_mark.index, event.end_mark.index
    exact = text.find(scalar, start, end)
    scalar.span = (Span(exact, exact + len(scalar)) if exact >= 0 else Span(start, start)).shifted(offset)
    return scalar


def _table(children: list[Any], start: int) -> Table:
    pairs = [(name, value) for name, value in zip(children[::2], children[1::2], strict=True) if isinstance(name, str)]
    table = Table(pairs)
    if isinstance(merged := table.pop("<<", None), Table):
        table = Table(merged | table)
    table.pairs, table.start = pairs, Span(start, start)
    return table
