"""The suggestions that the writer turned down, known by their sentence rather than their place."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

from multilo_ls.core.digest import digest
from multilo_ls.project.files import Files
from multilo_ls.project.folders import cache_folder

FORMAT = 1


class Rejections:
    """Kept as hashes in the user's cache, so rejecting writes nothing into the project."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._file = cache_folder() / f"rejected-{FORMAT}" / digest(str(files.root))

    def has(self, path: Path, context: tuple[str, ...]) -> bool:
        return _key(self._files.name(path), *context) in self._keys

    def add(self, path: Path, context: tuple[str, ...]) -> None:
        self._keys.add(key := _key(self._files.name(path), *context))
        with suppress(OSError):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            with self._file.open("a", encoding="ascii") as file:
                file.write(f"{key}\n")

    @cached_property
    def _keys(self) -> set[str]:
        with suppress(OSError):
            return set(self._file.read_text("latin-1").split())
        return set()


def _key(*texts: str) -> str:
    return digest(*(" ".join(text.split()) for text in texts))
