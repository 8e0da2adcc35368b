"""BibTeX's three ways to write a name."""

import re
from collections.abc import Iterable
from functools import lru_cache

from multilo_ls.core.reference import Name
from multilo_ls.library.formats.tex import from_tex, to_tex

_AND = re.compile(r"\sand\s", re.I)
_COMMA = re.compile(r"(?<!\\),")
_SPACE = re.compile(r"(?<!\\[bcdHkruv])(?<!\\)[\s~]")
_NAME_PART = re.compile(r"\s*(family|given|prefix|suffix)\s*=(.*)", re.S)


def read_names(tex: str) -> tuple[Name, ...]:
    return tuple(name for part in _split(_AND, tex) if (name := _name(part)).family)


def write_names(names: Iterable[Name]) -> str:
    return " and ".join(_written(name) for name in names)


def _written(name: Name) -> str:
    if not name.given:
        return name.family if name.family == "others" else f"{{{to_tex(name.family)}}}"
    parts = [to_tex(part) for part in (name.family, name.suffix, name.given) if part]
    return ", ".join(f"{{{part}}}" if re.search(r"[,=]|\band\b", part, re.I) else part for part in parts)


@lru_cache(maxsize=4096)
def _name(tex: str) -> Name:
    parts = _split(_COMMA, tex)
    if "=" in tex and (named := {found[1]: from_tex(found[2]) for part in parts if (found := _NAME_PART.match(part))}):
        family = f"{named.get('prefix', '')} {named.get('family', '')}".strip()
        return Name(family, named.get("given", ""), named.get("suffix", ""))
    if len(parts) > 1:
        return Name(from_tex(parts[0]), from_tex(parts[-1]), from_tex(", ".join(parts[1:-1])))
    pieces = _split(_SPACE, parts[0]) if parts else []
    particle = next((at for at, piece in enumerate(pieces) if from_tex(piece)[:1].islower()), len(pieces) - 1)
    return Name(from_tex(" ".join(pieces[particle:])), from_tex(" ".join(pieces[:particle])))


def _split(separator: re.Pattern[str], tex: str) -> list[str]:
    """Only outside braces."""
    if "{" not in tex:
        return [part for part in separator.split(tex) if part.strip()]
    parts, start, seen, depth = [], 0, 0, 0
    for found in separator.finditer(tex):
        depth += tex.count("{", seen, found.start()) - tex.count("}", seen, found.start())
        seen = found.start()
        if depth <= 0:
            parts.append(tex[start:seen])
            start = found.end()
    return [part for part in [*parts, tex[start:]] if part.strip()]
