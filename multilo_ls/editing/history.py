"""The earlier versions of each document."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial
from itertools import pairwise
from pathlib import Path

from multilo_ls.core.problem import Problem
from multilo_ls.editing.author import WRITER, Author
from multilo_ls.editing.content import Content
from multilo_ls.editing.diffs import unified
from multilo_ls.editing.run_record import without_run
from multilo_ls.editing.shelf import Place, Shelf
from multilo_ls.editing.version import Cause, Damaged, Record, Version

MAX_VERSIONS = 40
MAX_DAYS = 14
LATEST_SAVES = 10
"""Always kept, even if that makes more than `MAX_VERSIONS`: a save never pushes out the text from before a run."""
_AUTOSAVE_GAP = timedelta(minutes=1)


class History:
    def __init__(self, place: Place) -> None:
        self._files = place.files
        self._shelf = Shelf(place, "history", MAX_DAYS)

    def versions(self, path: Path | None = None) -> list[Version]:
        """Of one file, or of all. Newest first."""
        return self._shelf.versions(path)

    def path(self, version: Version) -> Path:
        return self._shelf.path(version)

    def record(self, version: Version | str) -> Record:
        id_ = version if isinstance(version, str) else version.id
        if record := self._shelf.get(id_):
            return record
        raise Problem(f"There is no version {id_}. The last {MAX_VERSIONS} are kept, for {MAX_DAYS} days.")

    def text(self, version: Version | str) -> str:
        record = self.record(version)
        if record.before and record.before.form.binary:
            raise Problem(f"That version of {record.version.name} is not text. It can be restored, but not shown.")
        return record.before.text if record.before else ""

    def diff(self, version: Version | str) -> str:
        """What has changed from that version to the text as it is now."""
        about = self.record(version).version
        path = self.path(about)
        current = self._files.read(path) if self._files.exists(path) else None
        return unified(about.name, self.text(about) if about.existed else None, current)

    def of_run(self, run_id: str) -> list[Version]:
        return self._shelf.versions(run_id=run_id)[::-1]

    def run_record(self, path: Path, run_id: str) -> Record | None:
        return self._shelf.get(self._shelf.id_of(path, run_id)) if run_id else None

    def keep(
        self, path: Path, before: Content | None, after: Content | None, author: Author, cause: Cause
    ) -> Callable[[], None]:
        """Keep what a change is about to replace. The function returned forgets it, should the change fail."""
        self.versions(path)  # Refuses a history of a newer format before anything is written.
        earlier = self.run_record(path, author.run_id)
        if earlier:
            taken_back = without_run(earlier, before)
            kept = () if earlier.version.undone else earlier.kept + taken_back.kept
            version = earlier.version.model_copy(update={"undone": False})
            self._shelf.put(Record(version, earlier.before, after, taken_back.content, kept[:100]))
            return partial(self._try_to_put, earlier)
        version = self._shelf.new_version(path, cause, author, existed=before is not None, tag=author.run_id)
        self._shelf.put(Record(version, before, after, before) if author.run_id else Record(version, before))
        return partial(self._shelf.remove, version.id)

    def keep_save(self, path: Path, content: Content) -> None:
        for newest in self.versions(path)[:1]:
            with suppress(Damaged):
                if newest.cause is Cause.SAVE and self.text(newest) == content.text:
                    return
        self.keep(path, content, content, WRITER, Cause.SAVE)
        self.prune(path)

    def mark_undone(self, record: Record) -> None:
        self._try_to_put(replace(record, version=record.version.model_copy(update={"undone": True})))

    def prune(self, path: Path) -> None:
        versions = self.versions(path)
        saves = [version for version in versions if version.cause is Cause.SAVE]
        others = [version for version in versions if version.cause is not Cause.SAVE]
        # Saves from the middle of a burst of autosaves go first, then the oldest.
        spare = [(older, newer.time - older.time >= _AUTOSAVE_GAP) for newer, older in pairwise(saves)]
        spare = sorted(spare[LATEST_SAVES - 1 :], key=lambda entry: (entry[1], entry[0].time))
        excess = max(len(versions) - MAX_VERSIONS, 0)
        for version in [*others[MAX_VERSIONS:], *(save for save, _ in spare[:excess])]:
            self._shelf.remove(version.id)

    def _try_to_put(self, record: Record) -> None:
        # On a full disk the record stays as it is. Its edits then merely look as if they had been undone by hand.
        with suppress(Problem):
            self._shelf.put(record)
