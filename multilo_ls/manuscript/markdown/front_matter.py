"""YAML metadata, read with positions. Quarto's and bookdown's project files are read the same way."""

import re
from collections.abc import Iterator, Mapping

import yaml

from multilo_ls.core.span import Span

FRONT_MATTER = re.compile(
    r"\ufeff?\s{0,200}^---[ \t]*\r?\n(?![ \t]*\r?\n\r?\n)(?P<yaml>.{0,1000000}?)^(?:---|\.\.\.)[ \t]*\r?$",
    re.MULTILINE | re.DOTALL,
)


def fields(text: str) -> dict[str, yaml.Node] | None:
    """The top-level fields, or None if the text is no YAML mapping. Tags such as `!expr` are never evaluated."""
    try:
        return children(yaml.compose(text.replace("\t", " "), yaml.SafeLoader)) or None
    except (yaml.YAMLError, RecursionError, ValueError):
        return None


def children(node: yaml.Node | None) -> dict[str, yaml.Node]:
    pairs = node.value if isinstance(node, yaml.MappingNode) else []
    return {name.value: value for name, value in pairs if isinstance(name, yaml.ScalarNode)}


def scalars(node: yaml.Node | None) -> Iterator[tuple[str, Span]]:
    """Every text at or below a node, in order."""
    waiting, seen = [node], set()
    while waiting:
        if id(node := waiting.pop()) in seen:  # An alias can name a list many times, or itself.
            continue
        seen.add(id(node))
        if isinstance(node, yaml.ScalarNode) and node.value and node.start_mark and node.end_mark:
            yield node.value, Span(node.start_mark.index, node.end_mark.index)
        elif isinstance(node, yaml.SequenceNode):
            waiting += reversed(node.value)
        else:
            waiting += reversed(children(node).values())


def bibliographies(found: Mapping[str, yaml.Node]) -> Iterator[tuple[str, Span]]:
    """Those at the top level, and those that Quarto's `format` or pandoc's `metadata` hold."""
    formats = map(children, children(found.get("format")).values())
    for level in (found, children(found.get("metadata")), children(found.get("book")), *formats):
        yield from scalars(level.get("bibliography"))
