"""What the writer's own macros mean for citations and file names."""

import re
from collections.abc import Iterable, Mapping

from multilo_ls.manuscript.latex.commands import CITE
from multilo_ls.manuscript.macros import UNREAD, CiteMacro, CiteMacros

Definitions = Mapping[str, str]
"""The details of macro declarations, by name."""

_COMMAND = re.compile(r"\\([A-Za-z]+)\*?\s*")
_ARGUMENT = re.compile(r"\s*(?:\[[^\[\]]*\]\s*)*\{([^{}]*)\}")
_DEEPEST_NESTING = 4


def cite_macros(definitions: Definitions, unread: Iterable[str] = ()) -> CiteMacros:
    macros: dict[str, CiteMacro] = {}
    for _ in range(_DEEPEST_NESTING):
        known = len(macros)
        for name, definition in definitions.items():
            macro = _cite_macro(definition, macros)
            # A standard command that is merely restyled keeps its notes and its manner.
            if macro and (not CITE.fullmatch(name) or any(macro.key_arguments)):
                macros[name] = macro
        if len(macros) == known:
            break
    return {name: UNREAD for name in unread if not CITE.fullmatch(name)} | macros


def _cite_macro(definition: str, known: CiteMacros) -> CiteMacro | None:
    parameters, _, body = definition.partition(":")
    braced = [f"#{number}" for number, kind in enumerate(parameters, start=1) if kind == "m"]
    found, key_arguments = None, set()
    for command in _COMMAND.finditer(body):
        if not (inner := known.get(command[1]) or (CITE.fullmatch(command[1]) and CiteMacro(command[1]))):
            continue
        if not braced and not body[command.end() :].strip():
            return inner
        at = command.end()
        for place in range(inner.braced_arguments or 1):
            if not (argument := _ARGUMENT.match(body, at)):
                break
            at = argument.end()
            if place in (inner.key_arguments or (0,)):
                key_arguments |= {braced.index(key.strip()) for key in argument[1].split(",") if key.strip() in braced}
                # Beside \citeauthor, a \citeyear makes the pair a narrative citation: the first command decides.
                found = found or inner.command
    return CiteMacro(found, len(braced), tuple(sorted(key_arguments))) if found and key_arguments else None


def expand(name: str, definitions: Definitions) -> str:
    r"""A file name such as `\PATH/intro`, with its parameterless macros filled in."""

    def body(command: re.Match[str]) -> str:
        definition = definitions.get(command[1], "")
        return definition[1:].strip()[:200] if definition.startswith(":") else command[0]

    for _ in range(_DEEPEST_NESTING):
        name = _COMMAND.sub(body, name[:1000])
    return name.replace("{", "").replace("}", "")
