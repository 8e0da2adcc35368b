"""Deleted files."""

from contextlib import suppress
from pathlib import Path

from multilo_ls.core.problem import Problem
from multilo_ls.editing.author import Author
from multilo_ls.editing.content import Content
from multilo_ls.editing.shelf import Place, Shelf
from multilo_ls.editing.version import Cause, Damaged, Record, Version

MAX_ITEMS = 50
MAX_DAYS = 7


class Trash:
    def __init__(self, place: Place) -> None:
        self._shelf = Shelf(place, "trash", MAX_DAYS)

    def items(self) -> list[Version]:
        """Newest first. `Desk.restore_deleted` puts one back."""
        return self._shelf.versions()

    def record(self, item: Version | str) -> Record:
        id_ = item if isinstance(item, str) else item.id
        if record := self._shelf.get(id_):
            return record
        raise Problem(f"There is no {id_} in the trash. It holds the last {MAX_ITEMS} files, for {MAX_DAYS} days.")

    def add(self, path: Path, content: Content, author: Author) -> None:
        items = self.items()
        # A file watcher reports an agent's deletion too.
        if not self._holding(path, content):
            self._shelf.put(Record(self._shelf.new_version(path, Cause.DELETE, author), content))
            for item in items[MAX_ITEMS - 1 :]:
                self._shelf.remove(item.id)

    def discard(self, path: Path, content: Content) -> None:
        """The file is back."""
        for item in self._holding(path, content):
            self._shelf.remove(item.id)

    def _holding(self, path: Path, content: Content) -> list[Version]:
        found = []
        for item in self._shelf.versions(path):
            with suppress(Damaged):
                if (held := self.record(item).before) and held.text == content.text:
                    found.append(item)
        return found
