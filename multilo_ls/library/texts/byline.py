"""Reads the authors under a paper's title. A list cut short would be cited wrongly, so it gives all or none."""

import re
from collections.abc import Sequence
from itertools import takewhile

from multilo_ls.library.texts.pdf_lines import BROKEN_WORD, Line

_BODY = re.compile(r"(?:abstract|summary|(?:1\.? )?introduction)\b", re.I)
_MARK = re.compile(r"[\d*∗⁎†‡§¶✉#]+|\((?:B|\W?)\)|\b(?:MD|PhD|MSc|MPH|RN|(?:\w+ )?(?:Member|Fellow), IEEE)\b")
_LETTER_MARK = re.compile(r"(?<![\w’'-])[a-h](?=[,\s]|$)")
_SEPARATOR = re.compile(r"[,;·•|&]|\band\b")
_PARTICLES = frozenset(("van", "von", "de", "del", "della", "der", "den", "di", "da", "dos", "du", "la", "le", "ter"))
_INITIALS = re.compile(r"(?:[^\W\d_]\.-?)+|[A-Z]")
_PLACE = re.compile(
    r"@|\b(?:univers|institut|depart|facult|college|school|cent(?:er|re)\b|laborat|labs?\b|hospital|research|inc\b)",
    re.I,
)
_NO_NAME = re.compile(
    r"^An? |\b(?:the|for|with|from|stud(?:y|ies)|review|report|analysis|article|paper|journal)\b", re.I
)


def authors_under(lines: Sequence[Line]) -> list[str]:
    """`lines` follow the title. The names are those in the size of the first, which a subtitle may precede."""
    head = list(takewhile(lambda line: not _BODY.match(line.text), lines[:60]))
    first = next((at for at, line in enumerate(head[:4]) if _names(line.text.rsplit(",", 1)[0])), None)
    if first is None or any(re.match(r"[a-h][A-Z]", line.text) for line in head):  # "Leea" is Lee, of place a.
        return []
    alike = [line.text for line in head[first:] if abs(line.size - head[first].size) < 0.3]
    if _SEPARATOR.search(alike[0]):
        listed = takewhile(lambda text: not (_PLACE.search(text) or text[0].isdigit()), alike)
        return _names(" ".join(listed).replace(f"{BROKEN_WORD} ", "-"))
    # One to a line, each above an address. Without any, two capitalised words may as well be a subtitle.
    has_address = any(_PLACE.search(line.text) for line in head[first : first + 4])
    return _names(",".join(alike)) if has_address else []


def _names(text: str) -> list[str]:
    parts = _SEPARATOR.split(_LETTER_MARK.sub(",", _MARK.sub(",", text)))
    names = [" ".join(part.split()) for part in parts if part.strip()]
    return [name.title() if name.isupper() else name for name in names] if all(map(_is_name, names)) else []


def _is_name(name: str) -> bool:
    parts = [part for part in name.split() if part not in _PARTICLES]
    spelt_out = [part for part in parts if not _INITIALS.fullmatch(part)]
    is_capitalised = all(part[0].isupper() and re.fullmatch(r"[\w’'-]+", part) for part in spelt_out)
    return (
        len(parts) > 1
        and 1 <= len(spelt_out) <= 3
        and is_capitalised
        and not (_PLACE.search(name) or _NO_NAME.search(name))
    )
