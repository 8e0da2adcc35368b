"""The paths in a `file` field, as Zotero, JabRef and Mendeley spell them."""

import re
from collections.abc import Iterable

from multilo_ls.library.formats.tex import from_tex

_LONGEST = 2000
_ESCAPED = re.compile(r"\\([\\:;_&%#$])")
_ACCENT = re.compile(r"\{\\[^{}]{1,8}(?:\{[^{}]*\})?\}")
_DESCRIBED = re.compile(r"(?![A-Za-z]:[\\/]|\w+://)(?:\\.|[^:\\])*:(.+?)(?<!\\):[\w /+.-]*(?::.*)?", re.S)


def read_files(field: str) -> tuple[str, ...]:
    return tuple(path for part in re.split(r"(?<!\\);", field) if (path := _path(part.strip())))


def write_files(paths: Iterable[str]) -> str:
    """A path with a brace can't be written, and is left out."""
    return ";".join(re.sub(r"[\\:;]", r"\\\g<0>", path) for path in paths if not re.search("[{}\r\n]", path))


def _path(part: str) -> str:
    part = part.replace("$\\backslash$", "\\")
    if len(part) < _LONGEST and (described := _DESCRIBED.fullmatch(part)):  # description:path:type
        part = described[1]
    part = _ACCENT.sub(lambda accent: from_tex(accent[0]), part)
    # In C:\papers\_old the backslashes are the path's own.
    return part if re.match(r"[A-Za-z]:\\(?!\\)", part) else _ESCAPED.sub(r"\1", part)
