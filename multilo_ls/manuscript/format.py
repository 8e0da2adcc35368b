import re
from abc import ABC, abstractmethod
from typing import ClassVar

from multilo_ls.core.edit import Edit
from multilo_ls.core.span import Span
from multilo_ls.manuscript.macros import CiteMacros
from multilo_ls.manuscript.scanner import Scanner

_BLANK_LINES = re.compile(r"\n(?:[ \t]*\r?\n)+")
_BLANK_CR_LINES = re.compile(r"\r(?:[ \t]*\r)+")


class Format(ABC):
    """How one kind of manuscript is read, and how a citation is written in it."""

    name: ClassVar[str]
    scanner: ClassVar[type[Scanner]]

    def block_ends(self, text: str) -> list[int]:
        """A block is a paragraph with the blank lines after it."""
        blank_lines = _BLANK_LINES if "\n" in text else _BLANK_CR_LINES
        return [*(gap.end() for gap in blank_lines.finditer(text) if gap.end() < len(text)), len(text)]

    @abstractmethod
    def cite(self, key: str, text: str) -> str:
        """A new marker with the space before it, in the manner of the manuscript `text`."""

    @abstractmethod
    def replace_key(self, text: str, span: Span, key: str) -> Edit:
        """Put `key` where another one stands, quoting it if the syntax needs that."""

    @abstractmethod
    def add_key(self, text: str, marker: Span, last_key: Span, key: str) -> Edit:
        """Cite one more source at a marker."""

    @abstractmethod
    def key_being_typed(self, before: str, macros: CiteMacros) -> str | None:
        """The start of a key that ends the text `before`, or None if no key belongs there."""

    @abstractmethod
    def declare(self, text: str, bibliography: str) -> Edit | None:
        """Declare one more bibliography, or None if this file has no place for that."""
