"""Between offsets and the editor's columns, which count UTF-8 bytes, UTF-16 units or characters."""

from lsprotocol import types

from multilo_ls.core.lines import LineIndex
from multilo_ls.core.span import Span

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Positions:
    def __init__(self, lines: LineIndex, encoding: str) -> None:
        self.text, self._lines, self._encoding = lines.text, lines, encoding
        self._codec, self._unit = _CODECS[encoding]

    def edited(self, span: Span, new: str) -> "Positions":
        return Positions(self._lines.edited(span, new), self._encoding)

    def offset(self, position: types.Position) -> int:
        line = self._lines.span(position.line)
        start = self.text[line.start : min(line.end, line.start + position.character)]
        if start.isascii():
            return line.start + len(start)
        # A column inside a character counts as its start.
        encoded = start.encode(self._codec, "replace" if self._unit > 1 else "surrogatepass")[
            : position.character * self._unit
        ]
        while True:
            try:
                return line.start + len(encoded.decode(self._codec, "strict" if self._unit > 1 else "surrogatepass"))
            except UnicodeDecodeError as error:
                encoded = encoded[: error.start]

    def position(self, offset: int) -> types.Position:
        line, column = self._lines.position(offset)
        before = self.text[offset - column : offset]
        return types.Position(line, len(before.encode(self._codec, "surrogatepass")) // self._unit)

    def span(self, range_: types.Range) -> Span:
        return Span(*sorted((self.offset(range_.start), self.offset(range_.end))))

    def range(self, span: Span) -> types.Range:
        return types.Range(self.position(span.start), self.position(span.end))
