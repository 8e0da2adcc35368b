"""Cite commands and their arguments. Markdown may hold them too."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from multilo_ls.core.span import Span
from multilo_ls.manuscript.block import plain
from multilo_ls.manuscript.citation import Citation, Marker
from multilo_ls.manuscript.latex.commands import CITE, NARRATIVE_CITE, SILENT_CITE
from multilo_ls.manuscript.macros import UNREAD, CiteMacro
from multilo_ls.manuscript.scanner import DEEPEST_NESTING, Scanner

_GAP = r"(?:\s|%.*\n){0,80}+"
_BEFORE_BRACE = re.compile(rf"{_GAP}(?=\{{)")
_BEFORE_BRACKET = re.compile(rf"{_GAP}\[")
_IN_OPTION = re.compile(r"\\.|[{\]]")
_LONGEST_OPTION = 1000
_OVERALL_NOTE = re.compile(r"\(([^()]{0,300})\)|<([^<>]{0,300})>")
_BRACES = re.compile(r"\\(?:url|href)\{[^{}]*\}|\\.|%.*|[{}]")
# REVTeX writes notes inside the list: \cite{[See ]a, *b}.
_ITEM_OR_ASIDE = re.compile(r"(%.*|\[[^\[\]]{0,500}\])|[^\s,%*][^\s,%]*")
_COMMAND = re.compile(r"\\([A-Za-z]+)\*?")
_NOT_A_KEY = re.compile(r"[#\\{}]|^\?+$")


class TexArguments(Scanner):
    @cached_property
    def _closing_braces(self) -> dict[int, int]:
        closing, opened = {}, []
        for token in _BRACES.finditer(self.text):
            if token[0] == "{":
                opened.append(token.start())
            elif token[0] == "}" and opened:
                opening = opened.pop()
                if len(opened) < DEEPEST_NESTING:
                    closing[opening] = token.start()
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
        limit = start + _LONGEST_OPTION
        while token := _IN_OPTION.search(self.text, at, limit):
            if token[0] == "]":
                self.at = token.end()
                return Span(start, token.start())
            at = self._closing_braces.get(token.start(), token.end())
            limit += at - token.end()  # The label of a \bibitem may list hundreds of authors in one group.
        return None

    def items(self, argument: Span) -> Iterator[tuple[str, Span]]:
        """The members of a list such as `{a, b}`, which may be wrapped and commented."""
        for item in _ITEM_OR_ASIDE.finditer(self.text, argument.start, argument.end):
            if not item[1]:
                yield item[0], Span(*item.span())

    def keys_in(self, argument: Span | None) -> list[tuple[str, Span]]:
        return [(key, span) for key, span in self.items(argument) if not _NOT_A_KEY.search(key)] if argument else []

    def cites(self, name: str) -> bool:
        return self.macros.get(name, UNREAD) != UNREAD or bool(CITE.fullmatch(name))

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

    def list_keys(self, span: Span) -> None:
        """For text that is no sentence, such as the body of a macro: its keys are checked, and back no claim."""
        after, self.at = self.at, span.start
        while command := _COMMAND.search(self.text, self.at, span.end):
            self.at = command.end()
            if self.cites(command[1]):
                self.cite_command(command[1], command.start(), silent=True)
        self.at = max(after, self.at)

    def possible_cite_command(self, start: int) -> None:
        r"""A journal's class has cite commands of its own, and `\needcite{a survey}` is none. The library decides."""
        after_name = self.at
        if citations := tuple(replace(one, tentative=True) for one in self._command_citations("cite")):
            self.markers.append(Marker(Span(start, self.at), citations))
        self.at = after_name

    def _macro_citations(self, macro: CiteMacro) -> list[Citation]:
        self.options()
        arguments = [self.argument() for _ in range(macro.braced_arguments)]
        return [citation for place in macro.key_arguments for citation in self._keys(arguments[place], "", [])]

    def _command_citations(self, command: str) -> list[Citation]:
        notes = [note[1] or note[2] or "" for note in iter(lambda: self.take(_OVERALL_NOTE), None)]
        overall = notes[0] if len(notes) == 2 or (notes and self.text[self.at - 1] == ">") else ""
        citations: list[Citation] = []
        if command.startswith(("foreign", "hyphen")):
            self.argument()  # The language.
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
        keys = self.keys_in(argument)
        prefix = plain((options[0].of(self.text) if len(options) > 1 else overall).replace("~", " "))
        suffix = options[-1] if options and options[-1].of(self.text).strip() else None
        # As in print, the note before goes with the whole list and the note after with its last key.
        return [Citation(key, span, prefix, suffix if span is keys[-1][1] else None) for key, span in keys]
