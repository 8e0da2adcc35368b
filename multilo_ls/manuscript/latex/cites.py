"""Cite commands and their arguments. Markdown may hold them too."""

import re
from collections.abc import Iterator
from functools import cached_property

from multilo_ls.core.span import Span
from multilo_ls.manuscript.block import plain
from multilo_ls.manuscript.citation import Citation, Marker
from multilo_ls.manuscript.latex.commands import CITE, NARRATIVE_CITE, SILENT_CITE
from multilo_ls.manuscript.macros import CiteMacro
from multilo_ls.manuscript.scanner import Scanner

_GAP = r"(?:\s|%.*\n){0,80}+"
_BEFORE_BRACE = re.compile(rf"{_GAP}(?=\{{)")
_BEFORE_BRACKET = re.compile(rf"{_GAP}\[")
_IN_OPTION = re.compile(r"\\.|[{\]]")
_LONGEST_OPTION = 1000
_OVERALL_NOTE = re.compile(r"\(([^()]{0,300})\)|<([^<>]{0,300})>")
_BRACES = re.compile(r"\\(?:url|href)\{[^{}]*\}|\\.|%.*|[{}]")
_KEY_OR_COMMENT = re.compile(r"%.*|[^\s,%*][^\s,%]*")
_NOT_A_KEY = re.compile(r"[#\\{}]|^\?+$")


class TexArguments(Scanner):
    @cached_property
    def _closing_braces(self) -> dict[int, int]:
        closing, opened = {}, []
        for token in _BRACES.finditer(self.text):
            if token[0] == "{":
                opened.append(token.start())
            elif token[0] == "}" and opened:
                closing[opened.pop()] = token.start()
        return closing

    def argument(self) -> Span | None:
        """Step over a braced argument and return its inside."""
        gap = _BEFORE_BRACE.match(self.text, self.at)
        if not gap or (closing := self._closing_braces.get(gap.end())) is None:
            return None
        self.at = closing + 1
        return Span(gap.end() + 1, closing)

    def options(self) -> list[Span]:
        """Step over arguments in square brackets and return their insides."""
        return list(iter(self._option, None))

    def _option(self) -> Span | None:
        if not (opening := _BEFORE_BRACKET.match(self.text, self.at)):
            return None
        at = start = opening.end()
        while token := _IN_OPTION.search(self.text, at, start + _LONGEST_OPTION):
            if token[0] == "]":
                self.at = token.end()
                return Span(start, token.start())
            at = self._closing_braces.get(token.start(), token.end())
        return None

    def items(self, argument: Span) -> Iterator[tuple[str, Span]]:
        """The members of a list such as `{a, b}`, which may be wrapped and commented."""
        for item in _KEY_OR_COMMENT.finditer(self.text, argument.start, argument.end):
            if item[0][0] != "%":
                yield item[0], Span(*item.span())

    def cites(self, name: str) -> bool:
        return name in self.macros or bool(CITE.fullmatch(name))

    def cite_command(self, name: str, start: int, silent: bool = False) -> None:
        macro = self.macros.get(name) or CiteMacro(name)
        command, after_name = macro.command, self.at
        citations = self._macro_citations(macro) if macro.braced_arguments else self._command_citations(command)
        if citations:
            narrative = bool(NARRATIVE_CITE.fullmatch(command))
            silent = silent or bool(SILENT_CITE.fullmatch(command))
            self.cite(Marker(Span(start, self.at), tuple(citations), narrative, silent))
        else:
            self.mask(start, max(self.at, after_name))

    def _macro_citations(self, macro: CiteMacro) -> list[Citation]:
        self.options()
        arguments = [self.argument() for _ in range(macro.braced_arguments)]
        return [citation for place in macro.key_arguments for citation in self._keys(arguments[place], "", [])]

    def _command_citations(self, command: str) -> list[Citation]:
        notes = [note[1] or note[2] or "" for note in iter(lambda: self.take(_OVERALL_NOTE), None)]
        overall = notes[0] if len(notes) == 2 or (notes and self.text[self.at - 1] == ">") else ""
        citations: list[Citation] = []
        while True:
            before = self.at
            options = self.options()
            if "volcite" in command.lower() and self.argument():
                options += self.options()
            if not (keys := self.argument()):
                self.at = before
                return citations
            citations += self._keys(keys, overall, options)
            # After a space, a brace starts ordinary text again.
            if not command.endswith(("cites", "texts")) or self.text.startswith(" {", self.at):
                return citations

    def _keys(self, argument: Span | None, overall: str, options: list[Span]) -> list[Citation]:
        keys = [(key, span) for key, span in self.items(argument) if not _NOT_A_KEY.search(key)] if argument else []
        prefix = plain((options[0].of(self.text) if len(options) > 1 else overall).replace("~", " "))
        suffix = options[-1] if options and options[-1].of(self.text).strip() else None
        # As in print, the note before goes with the whole list and the note after with its last key.
        return [Citation(key, span, prefix, suffix if span is keys[-1][1] else None) for key, span in keys]
