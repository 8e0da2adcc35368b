"""What a project holds on disk, sorted by kind."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from multilo_ls.core.decoding import decode
from multilo_ls.library.formats import SUFFIXES, is_bibliography
from multilo_ls.library.words import composed
from multilo_ls.manuscript.formats import format_of
from multilo_ls.project.project import Project
from multilo_ls.project.stamp import Stamp, stamp_of
from multilo_ls.project.walk import Listing, walk

SOURCE_SUFFIXES = frozenset({".pdf", ".html", ".htm", ".md", ".markdown", ".txt", ".docx"})
_ONLY_BIBLIOGRAPHIES = frozenset({".bib", ".bibtex", ".ris", ".nbib"})
_BOILERPLATE = re.compile(
    r"readme|licen[cs]e|copying|change(?:log|s)|news|contribut(?:ing|ors)|authors|code[-_]of[-_]conduct|security"
    r"|release[-_]notes|agents|claude|requirements.*|cmakelists|robots",
    re.IGNORECASE,
)
_LARGEST_PLAIN_TEXT = 3_000_000
"""Past this, a .txt file is taken for data unless the writer opens or names it."""
_HEAD_BYTES = 64_000


@dataclass(frozen=True)
class Survey:
    listing: Listing
    texts: tuple[Path, ...]
    """Files that may be manuscripts."""
    bibliographies: tuple[Path, ...]
    sources: tuple[Path, ...]
    """Files that may hold a source's text, or notes on it."""

    @cached_property
    def _by_name(self) -> dict[str, list[Path]]:
        named: dict[str, list[Path]] = {}
        for path in self.listing.files:
            named.setdefault(composed(path.name).casefold(), []).append(path)
        return named

    def named(self, name: str) -> list[Path]:
        return self._by_name.get(composed(name).casefold(), [])


def survey(project: Project, depth: int) -> Survey:
    listing = walk(project.root, project.settings.exclude, depth)
    bibliographies = dict.fromkeys(path for path in listing.files if _is_bibliography(path))
    others = [path for path in listing.files if path not in bibliographies]
    sources = tuple(path for path in others if path.suffix.lower() in SOURCE_SUFFIXES)
    return Survey(listing, tuple(_texts(others, project)), tuple(bibliographies), sources)


def is_boilerplate(path: Path) -> bool:
    """A README's at signs are people's handles, unless it declares a bibliography."""
    return bool(_BOILERPLATE.fullmatch(path.stem))


def _texts(paths: Iterable[Path], project: Project) -> Iterable[Path]:
    for path in paths:
        if not format_of(path) or (path.is_symlink() and not project.may_read_attachment(path.resolve())):
            continue
        if path.suffix.lower() != ".txt" or not (stamp := stamp_of(path)) or stamp.size <= _LARGEST_PLAIN_TEXT:
            yield path


def _is_bibliography(path: Path) -> bool:
    suffix = path.suffix.lower()
    if suffix in _ONLY_BIBLIOGRAPHIES:
        return not path.stem.endswith("-blx")  # biblatex's note to BibTeX.
    return (suffix in SUFFIXES or suffix == ".txt") and path.is_file() and _sniff(path, stamp_of(path))


@lru_cache(maxsize=20_000)
def _sniff(path: Path, _stamp: Stamp | None) -> bool:
    try:
        with path.open("rb") as file:
            return is_bibliography(path, decode(file.read(_HEAD_BYTES)).text)
    except OSError:
        return False
