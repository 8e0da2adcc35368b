"""The commands that define other commands and environments."""

import re

from multilo_ls.core.span import Span
from multilo_ls.manuscript.block import DeclarationKind
from multilo_ls.manuscript.latex.bibliographies import Bibliographies

_MACROS = re.compile(
    r"(?:new|renew|provide)(?:command|robustcmd|environment)x?|DeclareRobustCommand|[egx]?def"
    r"|(?:New|Renew|Provide|Declare)DocumentCommand"
)
_COPIES = re.compile(r"let|LetLtxMacro|(?:New|Renew|Declare)CommandCopy")
_CITE_COMMANDS = {"DeclareCiteCommand": r"\cite", "DeclareMultiCiteCommand": r"\cites"}
_LISTINGS = re.compile(r"lstnewenvironment|(?:Define|Custom)VerbatimEnvironment|newtcblisting|excludecomment")
_DEFINED_NAME = re.compile(r"\s*(?:\{\s*\\?([A-Za-z@]+)\s*\}|\\([A-Za-z@]+))")
_PARAMETERS = re.compile(r"(?:\s*#\d)*")
_ALIASED = re.compile(r"\s*(?:=\s*)?(\{)?(\\[A-Za-z@]+)(?(1)\})")
_UNREAD_BODY = re.compile(r"\s*+(?:\\ignorespaces|\\relax|%)?\s*+")


class Defining(Bibliographies):
    def definition(self, command: str, start: int) -> bool:
        """A macro is declared with its body, after a letter for each parameter: `o` if optional, else `m`."""
        if command == "newcites":
            self._second_lists(start)
            return True
        if not (command in _CITE_COMMANDS or any(kind.fullmatch(command) for kind in (_MACROS, _COPIES, _LISTINGS))):
            return False
        if not (defined := self.take(_DEFINED_NAME)):
            return True
        name = defined[1] or defined[2]
        if command in _CITE_COMMANDS:
            self._declare_macro(name, start, f":{_CITE_COMMANDS[command]}")
        elif _LISTINGS.fullmatch(command):
            self.declare(DeclarationKind.UNREAD, name, Span(start, self.at))
        elif _MACROS.fullmatch(command):
            self._macro(command, name, start)
        elif aliased := self.take(_ALIASED):
            self._declare_macro(name, start, f":{aliased[2]}")
        return True

    def _macro(self, command: str, name: str, start: int) -> None:
        parameters, body = self._parameters(command), self.argument()
        if not body:
            return
        text = body.of(self.text)
        if command.endswith("environment"):
            self.argument()
            is_unread = bool(re.search(r"\\(?:verbatim|comment|VerbatimEnvironment)\b", text))
        else:
            is_unread = command in ("newcommand", "def") and parameters == "m" and bool(_UNREAD_BODY.fullmatch(text))
        self._declare_macro(name, start, f"{parameters}:{text}")
        if is_unread:
            self.declare(DeclarationKind.UNREAD, name, Span(start, self.at))
        self.list_keys(body)
        for inner in re.finditer(r"\\", text):
            self.possible_bibliographies(body.start + inner.start())

    def _second_lists(self, start: int) -> None:
        r"""multibib's `\newcites{web}` makes `\citeweb` and its kin."""
        for name, _ in self.items(names) if (names := self.argument()) else ():
            for command in ("cite", "citep", "citet", "citealp", "citealt", "nocite"):
                self._declare_macro(command + name, start, f":\\{command}")

    def _declare_macro(self, name: str, start: int, detail: str) -> None:
        self.declare(DeclarationKind.MACRO, name, Span(start, self.at), detail)

    def _parameters(self, command: str) -> str:
        if command.endswith("DocumentCommand"):
            signature = re.sub(r"\{[^{}]*\}", "", spec.of(self.text)) if (spec := self.argument()) else ""
            return "".join("m" if kind == "m" else "o" for kind in signature if kind.isalpha())
        if command.endswith("def"):
            return "m" * (listed[0].count("#") if (listed := self.take(_PARAMETERS)) else 0)
        options = [option.of(self.text).strip() for option in self.options()]
        count = int(options[0]) if options and options[0] in list("123456789") else 0
        return "o" + "m" * (count - 1) if len(options) > 1 else "m" * count
