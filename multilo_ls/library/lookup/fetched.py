"""What has been fetched of each work. It is kept in the cache under what the entry says, so every project shares it."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from multilo_ls.core.digest import digest
from multilo_ls.core.reference import Reference
from multilo_ls.library.cache import store
from multilo_ls.library.lookup.retraction import Retraction
from multilo_ls.library.words import squeezed
from multilo_ls.project.folders import cache_folder
from multilo_ls.scholar.record import Standing

VERSION = 1
_ABOUT = "about.json"


@dataclass(frozen=True, slots=True)
class Fetched:
    abstract: str = ""
    file: Path | None = None
    retraction: Retraction | None = None
    note: str = ""
    """Where the full text came from, or why there is none."""
    is_settled: bool = False
    """Its text has been looked for, and nobody who might have had it was down."""
    title: str = ""
    is_as_printed: bool = False


def folder_of(entry: Reference) -> Path:
    return _root() / _name(entry)


def recall(entry: Reference) -> Fetched:
    folder = folder_of(entry)
    with suppress(OSError, ValueError, TypeError, KeyError):
        kept = json.loads((folder / _ABOUT).read_bytes())
        file, notice = kept["file"] and folder / kept["file"], kept["retraction"]
        retraction = notice and Retraction(Standing(notice["standing"]), notice["according_to"])
        fetched = Fetched(**kept | {"file": file, "retraction": retraction})
        is_lost = file and not file.is_file()
        return replace(fetched, file=None, note="", is_settled=False) if is_lost else fetched
    return Fetched()


def recall_all(entries: Iterable[Reference]) -> dict[str, Fetched]:
    """By key, for those of which anything is kept."""
    try:
        names = set(os.listdir(_root()))  # noqa: PTH208
    except OSError:
        return {}
    return {entry.key: recall(entry) for entry in entries if _name(entry) in names}


def keep(entry: Reference, fetched: Fetched) -> None:
    store(folder_of(entry) / _ABOUT, json.dumps(asdict(fetched) | {"file": fetched.file and fetched.file.name}))


def _root() -> Path:
    return cache_folder() / f"fetched-v{VERSION}"


def _name(entry: Reference) -> str:
    """All that a match rests on: a corrected entry starts afresh, and one that gets a new key doesn't."""
    details = (entry.details.get(name, "") for name in ("PMID", "PMCID", "volume", "page"))
    people = (name.family for name in (entry.authors or entry.editors)[:1])
    described = squeezed(" ".join([entry.title, entry.container, *people]))
    return digest(entry.doi.lower(), entry.arxiv, entry.url, entry.type, str(entry.year), described, *details)
