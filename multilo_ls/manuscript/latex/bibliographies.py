"""The commands that name bibliographies."""

import re

from multilo_ls.core.span import Span
from multilo_ls.manuscript.block import DeclarationKind
from multilo_ls.manuscript.latex.cites import TexArguments

# multibib's \bibliographyweb{refs}, and a class's own \thesisbibliography{refs}.
_MAY_NAME_ONE = re.compile(
    r"\\(?!bibliographystyle)(?=[A-Za-z]{0,30}(?:[Bb]ib(?:liogra|file|resource)|[Rr]eferences))[A-Za-z]+"
    r"(?:\[[^\[\]]{0,100}\])?\{([^{}#]{1,300})\}"
)
_NAME = re.compile(r"%.*|([^\s,%](?:[^\n,%]*[^\s,%])?)")
"""It may hold spaces, so only commas part two."""
_COME_WITH_TEX = re.compile(r"(?:IEEE(?:abrv|full)|mrabbrev)(?:\.bib)?")
"""Abbreviations of journals, with no entries."""


class Bibliographies(TexArguments):
    def bibliographies(self, command: str, names: Span | None = None, *, is_certain: bool = True) -> None:
        for name in _NAME.finditer(self.text, names.start, names.end) if names else ():
            if name[1]:
                is_needed = is_certain and not _COME_WITH_TEX.fullmatch(name[1])
                kind = DeclarationKind.BIBLIOGRAPHY if is_needed else DeclarationKind.POSSIBLE_BIBLIOGRAPHY
                self.declare(kind, name[1], Span(*name.span()), command)

    def possible_bibliographies(self, start: int) -> None:
        """For a command that we don't know, or one in a definition that may never be used."""
        if command := _MAY_NAME_ONE.match(self.text, start):
            self.bibliographies("", Span(*command.span(1)), is_certain=False)
