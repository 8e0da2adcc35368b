"""The only file system that sandboxed Python has."""

import posixpath
from pathlib import Path, PurePosixPath
from typing import Any, NoReturn

from pydantic_monty import AbstractOS, MontyFileHandle, StatResult
from pydantic_monty.os_access import path_from_arg

from multilo_ls.core.decoding import decode
from multilo_ls.project.files import MEGABYTE

ROOT = PurePosixPath("/project")
MAX_FILE_BYTES = 50 * MEGABYTE


class ReadOnlyView(AbstractOS):
    """A path is only ever looked up among the given files, never on the real disk."""

    def __init__(self, files: dict[str, Path]) -> None:
        self.read: set[Path] = set()
        self.listed: set[Path] = set()
        self._files = {ROOT / name: path for name, path in files.items()}
        self._folders: dict[PurePosixPath, set[PurePosixPath]] = {ROOT: set()}
        for path in self._files:
            for entry in (path, *path.parents[:-2]):
                self._folders.setdefault(entry.parent, set()).add(entry)

    def path_exists(self, path: PurePosixPath) -> bool:
        return self.path_is_file(path) or self.path_is_dir(path)

    def path_is_file(self, path: PurePosixPath) -> bool:
        return _normal(path) in self._files

    def path_is_dir(self, path: PurePosixPath) -> bool:
        return _normal(path) in self._folders

    def path_is_symlink(self, path: PurePosixPath) -> bool:
        return False

    def path_iterdir(self, path: PurePosixPath) -> list[PurePosixPath]:
        if not self.path_is_dir(path):
            raise FileNotFoundError(f"No such folder in the project: {path}")
        entries = sorted(self._folders[_normal(path)])
        self.listed.update(self._files[entry] for entry in entries if entry in self._files)
        return [path / entry.name for entry in entries]

    def path_stat(self, path: PurePosixPath) -> StatResult:
        if self.path_is_dir(path):
            return StatResult.dir_stat()
        self.listed.add(real := self._real(path))
        return StatResult.file_stat(real.stat().st_size, 0o444)

    def path_open(self, path: PurePosixPath, mode: str) -> MontyFileHandle:
        if (handle := MontyFileHandle(str(path), mode)).writable:
            self._refuse()
        self._real(path)
        return handle

    def path_read_bytes(self, path: PurePosixPath | MontyFileHandle) -> bytes:
        real = self._real(path_from_arg(path))
        self.read.add(real)
        if real.stat().st_size > MAX_FILE_BYTES:
            raise OSError(f"{real.name} is over {MAX_FILE_BYTES // MEGABYTE} MB, too large for the sandbox.")
        return real.read_bytes()

    def path_read_text(self, path: PurePosixPath | MontyFileHandle) -> str:
        return decode(self.path_read_bytes(path)).text.replace("\r\n", "\n").replace("\r", "\n")

    def path_resolve(self, path: PurePosixPath) -> str:
        return str(_normal(path))

    def path_absolute(self, path: PurePosixPath) -> str:
        return str(ROOT / path)

    def getenv(self, key: str, default: str | None = None) -> str | None:
        return default

    def get_environ(self) -> dict[str, str]:
        return {}

    def _refuse(self, *_arguments: Any, **_options: Any) -> NoReturn:
        raise PermissionError("The project is read-only here. Print the result instead.")

    path_write_text = path_write_bytes = path_append_text = path_append_bytes = _refuse
    path_mkdir = path_unlink = path_rmdir = path_rename = _refuse

    def _real(self, path: PurePosixPath) -> Path:
        if real := self._files.get(_normal(path)):
            return real
        raise FileNotFoundError(f"No such file among those that may be read: {path}. Use a path within the project.")


def _normal(path: PurePosixPath) -> PurePosixPath:
    return PurePosixPath(posixpath.normpath(ROOT / path))
