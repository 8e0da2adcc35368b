from pathlib import Path

from multilo_ls.core.problem import Problem
from multilo_ls.manuscript.formats import LATEX, format_of
from multilo_ls.manuscript.macros import CiteMacros
from multilo_ls.manuscript.manuscript import MAX_MANUSCRIPT_BYTES, Manuscript
from multilo_ls.project.files import MEGABYTE, Files
from multilo_ls.project.stamp import stamp_of


class Manuscripts:
    """The latest reading of each file, made again only when its buffer, or its copy on disk, has changed."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._read: dict[Path, tuple[object, Manuscript]] = {}

    def get(self, path: Path, macros: CiteMacros | None = None) -> Manuscript:
        """Without `macros`, those of the last reading stay."""
        stamp, previous = self._read.get(path, (None, None))
        macros = previous.macros if macros is None and previous else macros or {}
        now = self._files.buffer(path)
        if now is not None and len(now) > MAX_MANUSCRIPT_BYTES:
            raise Problem(
                f"{path.name} is over the limit of {MAX_MANUSCRIPT_BYTES // MEGABYTE} MB, and is not checked."
            )
        current = stamp_of(path) if now is None else now
        if not (previous and current == stamp and macros == previous.macros):
            text = self._files.read(path, MAX_MANUSCRIPT_BYTES) if now is None else now
            previous = Manuscript.read(text, format_of(path) or LATEX, previous, macros)
            self._read[path] = current, previous
        return previous

    def forget(self, path: Path) -> str | None:
        """The last text known of a file that is gone."""
        known = self._read.pop(path, None)
        return known and known[1].text
