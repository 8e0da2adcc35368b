"""Sources that are named too loosely for a reader to take them for citations. A model can invent these too."""

import re
from collections.abc import Iterator

from multilo_ls.core.span import Span
from multilo_ls.manuscript.citation import AuthorYear, Citation

_IDENTIFIER = re.compile(
    r"\b(?:(?P<doi>10\.\d{4,9}/[^\s\"{}<>\]]*\w)|(?i:arxiv)(?::\s?|\.org/abs/)(?P<arxiv>\d+\.\d+))"
)
_NAME = r"[A-ZÀ-Þ][^\W\d_]{1,40}"
_AUTHORS = rf"\b(?P<first>{_NAME})(?:(?P<et_al>\s+et[\s~]al\.?)|\s+(?:and|\\?&)\s+(?P<second>{_NAME}))?"
_YEAR = r"(?P<year>1[6-9]\d\d|20\d\d)[a-z]?"
_NAMED = [
    re.compile(rf"[\[\uff08]{_AUTHORS}[,\uff0c]?\s*{_YEAR}[\]\uff09]"),  # [Lee, 2020]
    re.compile(rf"{_AUTHORS},\s(?:[A-Z]\.[\s~-]?){{1,3}}\s\({_YEAR}\)"),  # Lee, A. (2020), as in a footnote
    re.compile(rf"{_AUTHORS}(?:,\s+|\s+\()(?:n\.\s?d\.|in\s+press|forthcoming)[);]"),
    re.compile(rf"\({_AUTHORS}(?<=al\.)\)"),  # (Lee et al.)
]


def mentions(text: str) -> Iterator[Citation]:
    for found in _IDENTIFIER.finditer(text):
        yield Citation(f"{found.lastgroup}:{found['doi'] or found['arxiv']}", Span(*found.span()))
    for found in (found for pattern in _NAMED for found in pattern.finditer(text)):
        families = tuple(filter(None, (found["first"], found["second"])))
        typed = AuthorYear(families, bool(found["et_al"]), int(found.groupdict().get("year", 0)))
        yield Citation(" ".join(found[0].split()), Span(*found.span()), typed=typed, tentative=True)
