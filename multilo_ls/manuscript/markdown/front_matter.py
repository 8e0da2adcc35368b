"""YAML metadata, read with positions. Quarto's and bookdown's project files are read the same way."""

import re
from collections.abc import Iterator, Mapping

import yaml

from multilo_ls.core.span import Span

FRONT_MATTER = re.compile(
    r"\ufeff?\s{0,200}^---[ \t]*\r?\n(?![ \t]*\r?\n\r?\n)(?P<yaml>.{0,1000000}?)^(?:---|\.\.\.)[ \t]*\r?$",
    re.MULTILINE | re.DOTALL,
)
SURELY_METADATA = r"(?:title|author|bibliography|references|nocite|format|output):"
_FIELD = re.compile(r"^\S.*(?:\n(?:[ \t-].*)?(?=\n|\Z))*", re.MULTILINE)
_FILE_IN_CODE = re.compile(r"""["']([^"']+\.(?:bib|json|ya?ml))["']""")


def fields(text: str) -> dict[str, yaml.Node] | None:
    """The top-level fields, or None if the text is no YAML mapping. Tags such as `!expr` are never evaluated."""
    try:
        return children(yaml.compose(text.replace("\t", " "), yaml.SafeLoader)) or None
    except (yaml.YAMLError, RecursionError, ValueError):
        return None


def sound_fields(text: str) -> dict[str, yaml.Node] | None:
    """Those that can be read of metadata with a fault, such as a colon in the title."""
    if not re.search(f"^{SURELY_METADATA}", text, re.MULTILINE):
        return None
    return fields(_FIELD.sub(lambda field: field[0] if fields(field[0]) else " " * len(field[0]), text)) or {}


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
        for name, span in scalars(level.get("bibliography")):
            # R may work out where the file is: `r here("refs.bib")`.
            yield from ((file, span) for file in _FILE_IN_CODE.findall(name) or [name])


def cross_reference_prefixes(found: Mapping[str, yaml.Node]) -> Iterator[tuple[str, Span]]:
    """The labels of the writer's own kinds of figure in Quarto. A star stands for the rest."""
    custom = children(found.get("crossref")).get("custom")
    for kind in custom.value if isinstance(custom, yaml.SequenceNode) else ():
        for key, span in scalars(children(kind).get("key")):
            yield from ((f"{prefix}-*", span) for prefix in (key, key.capitalize()))
