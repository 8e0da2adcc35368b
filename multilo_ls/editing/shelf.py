"""Where versions are kept: a folder of `.multilo/` for the project's own files, and memory for any other."""

import os
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from fnmatch import fnmatchcase
from pathlib import Path

from multilo_ls.core.digest import digest
from multilo_ls.core.problem import Problem
from multilo_ls.editing.author import Author
from multilo_ls.editing.state import NewerFormat, ensure_state_folder, state_path
from multilo_ls.editing.version import Cause, Damaged, Record, Version, pack, read_record, read_version
from multilo_ls.project.atomic import write_atomically
from multilo_ls.project.files import Files
from multilo_ls.project.paths import is_reachable

_ID = re.compile(r"[0-9a-f]{8}-[0-9a-f]{12}")


def now() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True)
class Place:
    """The folder that a desk stands in."""

    files: Files
    in_project: bool
    clock: Callable[[], datetime] = now

    def keeps(self, path: Path) -> bool:
        """Whether records of this file go to disk."""
        return self.in_project and is_reachable(self.files.root, path)

    def key(self, path: Path) -> str:
        """The same for every link to a file, and after the project has been moved."""
        real = Files(Path(os.path.realpath(self.files.root))).name(Path(os.path.realpath(path)))
        return digest(real)[:8]


class Shelf:
    """An id is the key of a file and a tag, so the versions of a file or a run are found by name alone."""

    def __init__(self, place: Place, folder: str, days: int) -> None:
        self._place, self._folder, self._age = place, folder, timedelta(days=days)
        self._memory: dict[str, Record] = {}
        self._swept: date | None = None

    def id_of(self, path: Path, tag: str) -> str:
        return f"{self._place.key(path)}-{digest(tag)[:12]}"

    def new_version(self, path: Path, cause: Cause, author: Author, existed: bool = True, tag: str = "") -> Version:
        id_ = self.id_of(path, tag or secrets.token_hex())
        name, time = self._place.files.name(path), self._place.clock()
        return Version(id=id_, name=name, time=time, cause=cause, author=author, existed=existed)

    def path(self, version: Version) -> Path:
        return self._place.files.root / version.name

    def versions(self, path: Path | None = None, run_id: str | None = None) -> list[Version]:
        """Newest first. A damaged one is passed over, unless it is of the run that is asked for."""
        pattern = f"{self._place.key(path) if path else '*'}-{'*' if run_id is None else digest(run_id)[:12]}"
        found = [record.version for id_, record in [*self._memory.items()] if fnmatchcase(id_, pattern)]
        for file in self._files(pattern):
            with suppress(*([Damaged] if run_id is None else [])):
                found.append(self._checked(file, read_version(file)))
        return sorted(filter(self._is_fresh, found), key=lambda version: version.time, reverse=True)

    def get(self, id_: str) -> Record | None:
        if id_ in self._memory:
            return self._memory[id_]
        for file in self._files(id_) if _ID.fullmatch(id_) else ():
            record = read_record(file)
            return record if self._is_fresh(self._checked(file, record.version)) else None
        return None

    def put(self, record: Record) -> None:
        if not self._place.keeps(self.path(record.version)):
            self._memory[record.version.id] = record
            return
        file = ensure_state_folder(self._place.files.root) / self._folder / f"{record.version.id}.zip"
        try:
            write_atomically(file, pack(record))
        except Problem as problem:
            reason = problem.__cause__.strerror if isinstance(problem.__cause__, OSError) else problem
            raise Problem(f"A copy of {record.version.name} can't be kept in {file.parent}: {reason}.") from problem
        self._sweep()

    def remove(self, id_: str) -> None:
        self._memory.pop(id_, None)
        for file in self._files(id_):
            with suppress(OSError):
                file.unlink()

    def _files(self, pattern: str) -> list[Path]:
        if not self._place.in_project:
            return []
        files = state_path(self._place.files.root, self._folder).glob(f"{pattern}.zip")
        return [file for file in files if _ID.fullmatch(file.stem)]

    def _checked(self, file: Path, version: Version) -> Version:
        path = self.path(version)
        if not (self._place.keeps(path) and version.id == file.stem and file.stem.startswith(self._place.key(path))):
            raise Damaged(f"{file} is not a record of a file in this project, and was ignored.")
        return version

    def _is_fresh(self, version: Version) -> bool:
        return self._place.clock() - version.time <= self._age

    def _sweep(self) -> None:
        """Expired versions are hidden at once. Deleting them means opening every one, so that is done once a day."""
        if self._swept == (today := self._place.clock().date()):
            return
        self._swept = today
        for file in self._files("*"):
            with suppress(Damaged, NewerFormat, OSError):
                if not self._is_fresh(read_version(file)):
                    file.unlink()
        for leftover in state_path(self._place.files.root, self._folder).glob(".*"):
            with suppress(OSError):
                if self._place.clock().timestamp() - leftover.lstat().st_mtime > self._age.total_seconds():
                    leftover.unlink()
