"""Commands that bear on the whole project: includes, bibliographies and definitions."""

import re

from multilo_ls.core.span import Span
from multilo_ls.manuscript.block import BREAK, AtomKind, DeclarationKind, plain
from multilo_ls.manuscript.latex.cites import TexArguments

_BIBLIOGRAPHIES = frozenset({"bibliography", "nobibliography", "addbibresource", "addglobalbib", "addsectionbib"})
_INCLUDES = frozenset({"input", "include", "subfile", "subfileinclude", "InputIfFileExists", "includestandalone"})
_IMPORTS = frozenset({"import", "subimport", "inputfrom", "subinputfrom", "includefrom", "subincludefrom"})
_DEFINITIONS = re.compile(
    r"(?:new|renew|provide)(?:command|robustcmd|environment)x?|DeclareRobustCommand|[egx]?def|let"
    r"|(?:New|Renew|Provide|Declare)DocumentCommand"
)
_DEFINED_NAME = re.compile(r"\s*(?:\{\s*\\?([A-Za-z@]+)\s*\}|\\([A-Za-z@]+))")
_PARAMETERS = re.compile(r"(?:\s*#\d)*")
_ALIASED = re.compile(r"\s*=?\s*(\\[A-Za-z@]+)")
_BARE_FILE = re.compile(r"[ \t]+([\w./-]+)")
_COMMAND = re.compile(r"\\([A-Za-z]+)\*?")
_ENTRY_END = re.compile(r"\\bibitem\b|\\end\{thebibliography\}|\Z")
_MARKUP = re.compile(r"(?<!\\)%.*|\\[A-Za-z]+|\\.|[{}]")


class Structure(TexArguments):
    def read_structure(self, name: str, start: int) -> bool:
        """False if the command is of another kind."""
        if name in _BIBLIOGRAPHIES:
            self._bibliographies()
        elif name in _INCLUDES:
            self._include(start)
        elif name in _IMPORTS:
            self._import(start)
        elif name in ("usepackage", "RequirePackage", "documentclass"):
            self._packages(start)
        elif name == "bibitem":
            self._bibitem()
        elif _DEFINITIONS.fullmatch(name):
            self._definition(name, start)
        else:
            return False
        self.atom(AtomKind.MACRO, start, self.at, BREAK)
        return True

    def _bibliographies(self) -> None:
        self.options()
        if names := self.argument():
            # A name may hold spaces, so only commas part them.
            for name in re.finditer(r"%.*|[^\s,%](?:[^\n,%]*[^\s,%])?", names.of(self.text)):
                if name[0][0] != "%":
                    self.declare(DeclarationKind.BIBLIOGRAPHY, name[0], Span(*name.span()).shifted(names.start))

    def _include(self, start: int) -> None:
        if name := self.argument():
            self.declare(DeclarationKind.INCLUDE, name.of(self.text).strip(' "'), Span(start, self.at))
        elif bare := self.take(_BARE_FILE):
            self.declare(DeclarationKind.INCLUDE, bare[1], Span(start, self.at))

    def _import(self, start: int) -> None:
        if (folder := self.argument()) and (name := self.argument()):
            path = f"{folder.of(self.text).strip() or '.'}/{name.of(self.text).strip()}"
            self.declare(DeclarationKind.IMPORT, path, Span(start, self.at))

    def _packages(self, start: int) -> None:
        options = self.options()
        for name, span in self.items(names) if (names := self.argument()) else ():
            if name == "subfiles" and options:
                self.declare(DeclarationKind.ROOT, options[0].of(self.text), Span(start, self.at))
            else:  # A package beside the manuscript may hold the writer's macros and bibliographies.
                self.declare(DeclarationKind.INCLUDE, f"{name}.sty", span)

    def _bibitem(self) -> None:
        self.options()
        for key, span in self.items(argument) if (argument := self.argument()) else ():
            end = _ENTRY_END.search(self.text, self.at)
            words = _MARKUP.sub("", self.text[self.at : end.start() if end else None]).replace("~", " ")
            self.declare(DeclarationKind.BIBITEM, key, span, plain(words))

    def _definition(self, command: str, start: int) -> None:
        """Declare the macro with its body, after a letter for each parameter: `o` if optional, else `m`."""
        if not (name := self.take(_DEFINED_NAME)):
            return
        if command == "let":
            aliased = self.take(_ALIASED)
            parameters, body = "", Span(*aliased.span(1)) if aliased else None
        else:
            parameters = self._parameters(command)
            body = self.argument()
        if command.endswith("environment"):
            self.argument()
        if body:
            detail = f"{parameters}:{body.of(self.text)}"
            self.declare(DeclarationKind.MACRO, name[1] or name[2], Span(start, self.at), detail)
            self._keys_in_body(body)

    def _parameters(self, command: str) -> str:
        if command.endswith("DocumentCommand"):
            signature = re.sub(r"\{[^{}]*\}", "", spec.of(self.text)) if (spec := self.argument()) else ""
            return "".join("m" if kind == "m" else "o" for kind in signature if kind.isalpha())
        if command.endswith("def"):
            return "m" * (listed[0].count("#") if (listed := self.take(_PARAMETERS)) else 0)
        options = [option.of(self.text).strip() for option in self.options()]
        count = int(options[0]) if options and options[0] in list("123456789") else 0
        return "o" + "m" * (count - 1) if len(options) > 1 else "m" * count

    def _keys_in_body(self, body: Span) -> None:
        after, self.at = self.at, body.start
        while command := _COMMAND.search(self.text, self.at, body.end):
            self.at = command.end()
            if self.cites(command[1]):
                self.cite_command(command[1], command.start(), silent=True)
        self.at = max(after, self.at)
