"""Commands that bear on the whole project: includes, bibliographies and definitions."""

import re

from multilo_ls.core.span import Span
from multilo_ls.manuscript.block import BREAK, AtomKind, DeclarationKind
from multilo_ls.manuscript.latex.defining import Defining
from multilo_ls.manuscript.latex.reference_items import ITEMS, ReferenceItems

_BIBLIOGRAPHIES = re.compile(r"(?:no|default)?bibliography|addbibresource|addglobalbib|addsectionbib")
_INCLUDES = frozenset({"input", "include", "subfile", "subfileinclude", "InputIfFileExists", "includestandalone"})
_IMPORTS = frozenset({"import", "subimport", "inputfrom", "subinputfrom", "includefrom", "subincludefrom"})
_STYLE_FILES = {"usepackage": ".sty", "RequirePackage": ".sty", "documentclass": ".cls", "LoadClass": ".cls"}
_BARE_FILE = re.compile(r"[ \t]+([\w./-]+)")


class Structure(Defining, ReferenceItems):
    def read_structure(self, name: str, start: int) -> bool:
        """False if the command is of another kind."""
        if _BIBLIOGRAPHIES.fullmatch(name):
            self.options()
            self.bibliographies(name, self.argument())
        elif name in ("putbib", "newrefsection"):
            self.bibliographies(name, *self.options()[:1], is_certain=name == "putbib")
        elif name in _INCLUDES:
            self._include(start)
        elif name in _IMPORTS:
            self._import(start)
        elif name in _STYLE_FILES:
            self._packages(start, _STYLE_FILES[name])
        elif not (self.reference_item(name) if name in ITEMS else self.definition(name, start)):
            return False
        self.atom(AtomKind.MACRO, start, self.at, BREAK)
        return True

    def _include(self, start: int) -> None:
        if name := self.argument():
            self.declare(DeclarationKind.INCLUDE, name.of(self.text).strip(' "'), Span(start, self.at))
        elif bare := self.take(_BARE_FILE):
            self.declare(DeclarationKind.INCLUDE, bare[1], Span(start, self.at))

    def _import(self, start: int) -> None:
        if (folder := self.argument()) and (name := self.argument()):
            path = f"{folder.of(self.text).strip() or '.'}/{name.of(self.text).strip()}"
            self.declare(DeclarationKind.IMPORT, path, Span(start, self.at))

    def _packages(self, start: int, suffix: str) -> None:
        options = self.options()
        for name, span in self.items(names) if (names := self.argument()) else ():
            if name == "subfiles" and options:
                self.declare(DeclarationKind.ROOT, options[0].of(self.text), Span(start, self.at))
            else:  # A class or package beside the manuscript may hold the writer's macros and bibliographies.
                self.declare(DeclarationKind.INCLUDE, name + suffix, span)
