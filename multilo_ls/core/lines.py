from bisect import bisect_right
from itertools import accumulate

from multilo_ls.core.span import Span


class LineIndex:
    """Lines and columns, from 0. As in editors, only LF, CRLF and CR end a line: a form feed does not."""

    def __init__(self, text: str, starts: list[int] | None = None, *, only_lf: bool = False) -> None:
        """With `only_lf`, a CR is a character of its line like any other."""
        self.text, self._only_lf = text, only_lf
        self._starts = starts or [0, *self._line_ends(text, 0)]

    def edited(self, span: Span, new: str) -> "LineIndex":
        """The index of the text with `span` replaced. Only the lines around it are read again."""
        text, growth = self.text[: span.start] + new + self.text[span.end :], len(new) - (span.end - span.start)
        # One character earlier, since an LF that is typed after a CR joins it.
        first, after = self.position(max(span.start - 1, 0))[0], self.position(span.end)[0] + 1
        later = [start + growth for start in self._starts[after:]]
        start, end = self._starts[first], later[0] if later else len(text)
        starts = self._starts[: first + 1] + self._line_ends(text[start:end], start) + later[1:]
        return LineIndex(text, starts, only_lf=self._only_lf)

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._starts, offset) - 1
        return line, offset - self._starts[line]

    def span(self, line: int) -> Span:
        """The line without its ending. A line past the last is the empty span at the end of the text."""
        if line >= len(self._starts):
            return Span(len(self.text), len(self.text))
        start = self._starts[line]
        if line + 1 == len(self._starts):
            return Span(start, len(self.text))
        end = self._starts[line + 1]
        return Span(start, end - (2 if not self._only_lf and self.text.endswith("\r\n", start, end) else 1))

    def _line_ends(self, text: str, offset: int) -> list[int]:
        with_lf = text.replace("\r\n", " \n").replace("\r", "\n") if "\r" in text and not self._only_lf else text
        return list(accumulate((len(line) + 1 for line in with_lf.split("\n")), initial=offset))[1:-1]


def line_ending(text: str) -> str:
    """The ending of the first line, which added lines should share."""
    first = text.find("\n")
    if first < 0:
        return "\r" if "\r" in text else "\n"
    return "\r\n" if text.endswith("\r", 0, first) else "\n"
