"""Stretches of raw text, markup and all, for showing a change or keeping it in one piece."""

import re
from bisect import bisect_left, bisect_right

from multilo_ls.core.lines import LineIndex
from multilo_ls.core.span import Span

PARAGRAPH_BREAK = re.compile(r"(?:\r\n|\r(?!\n)|\n)[^\S\r\n]*(?:\r\n?|\n)")
LINE_BREAK = re.compile(r"\r\n?|\n")
SENTENCE_BREAK = re.compile(
    r"(?<!\bal)(?<!\bp)(?<!\bpp)(?<!\bFig)(?<!\be\.g)(?<!\bi\.e)(?<!\bcf)(?<!\bvs)[.!?][)\"'”’]*\s+(?![a-z\s])"
    rf"|[。！？]\s*|{PARAGRAPH_BREAK.pattern}\s*"
)
_LONGEST_SENTENCE = 1_000


def sentences_around(text: str, span: Span) -> Span:
    """The whole sentences that the span lies in, with the space that follows them."""
    low, high = max(span.start - _LONGEST_SENTENCE, 0), min(span.end + _LONGEST_SENTENCE, len(text))
    starts = [low, *(stop.end() for stop in SENTENCE_BREAK.finditer(text, low, high)), high]
    return Span(starts[bisect_right(starts, span.start) - 1], starts[bisect_left(starts, span.end)])


def stripped(text: str, span: Span) -> Span:
    inner = span.of(text)
    start = span.end - len(inner.lstrip())
    return Span(start, start + len(inner.strip()))


def quoted(text: str, limit: int = 200) -> str:
    """For a message: on one line, and without its middle if it is long."""
    flat = " ".join(text.split())
    return f'"{flat}"' if len(flat) <= limit else f'"{flat[: limit // 2]} … {flat[-limit // 2 :]}"'


def cite_place(lines: LineIndex, span: Span, limit: int = 200) -> str:
    """For a message: the line, and the sentence there."""
    sentence = sentences_around(lines.text, span)
    shown = Span(max(sentence.start, span.start - limit // 2), min(sentence.end, span.end + limit // 2))
    return f"line {lines.position(span.start)[0] + 1}: {quoted(shown.of(lines.text), 2 * limit)}"
