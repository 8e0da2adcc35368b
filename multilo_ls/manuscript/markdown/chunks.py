"""What the options of a knitr or Quarto chunk say about the document."""

import re
from collections.abc import Iterator

from multilo_ls.core.span import Span

OPTION_PREFIX = r"(?:[#]|//|%%)\|"
_OPTION_LINES = re.compile(rf"(?:\n{OPTION_PREFIX}.*)*")
_CHILDREN = re.compile(r"""\bchild\s*[=:]\s*(c\([^()]*\)|\[[^\[\]]*\]|"[^"]*"|'[^']*'|[^\s,}]+)""")
_FILE_NAME = re.compile(r"""["']([^"']+)["']|^([\w./-]+\.\w+)$""")
_CAPTION = re.compile(
    rf"""\b(?:fig|tbl|tab|lst)[.-](?:sub)?cap[ ]*
    (?: =[ ]*(?: "((?:[^"\\]|\\.)*+)" | '((?:[^'\\]|\\.)*+)' )
      | :(?![ ]*!)[ ]*(?:[|>][-+]?)?(.*(?:\n{OPTION_PREFIX}(?:[ ]{{2}}|[ ]-).*)*) )""",
    re.VERBOSE,
)


def options_of(fence: re.Match[str]) -> Span:
    """The header, and the lines of options under it."""
    lines = _OPTION_LINES.match(fence.string, fence.end())
    return Span(fence.start(), lines.end() if lines else fence.end())


def children(options: str) -> list[str]:
    return [quoted or bare for named in _CHILDREN.findall(options) for quoted, bare in _FILE_NAME.findall(named)]


def citing_captions(text: str, options: Span) -> Iterator[Span]:
    for caption in _CAPTION.finditer(text, options.start, options.end):
        if re.search(r"(?<!\\)@|\\cite", caption[0]):
            yield Span(*caption.span(caption.lastindex or 0))
