"""Native code works in a copy of the project's readable files, so whatever it writes can be looked at first."""

import shutil
import stat
from pathlib import Path

from multilo_ls.core.problem import Problem
from multilo_ls.project.files import MEGABYTE
from multilo_ls.project.paths import is_reachable
from multilo_ls.sandbox.readable import visible_files

MAX_NEW_FILES = 50
MAX_NEW_BYTES = 50 * MEGABYTE


class WorkingCopy:
    def __init__(self, folder: Path, files: dict[str, Path], budget: int) -> None:
        """The smallest files are copied, up to `budget` bytes. The others are listed in `too_large`."""
        self.folder = folder
        self.too_large: dict[Path, Path] = {}
        self._stamps: dict[Path, tuple[int, int]] = {}
        folder.mkdir()
        for size, name in sorted((real.stat().st_size, name) for name, real in files.items()):
            copy = folder / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            if (budget := budget - size) < 0:
                self.too_large[copy] = files[name]
            else:
                shutil.copy2(files[name], copy)
                self._stamps[copy] = _stamp(copy)

    def written(self) -> dict[str, bytes]:
        """The plain files that are new or changed. A link is left out: it could point at anything."""
        if self.folder.is_symlink():
            return {}
        paths = [
            path
            for path in visible_files(self.folder)
            if stat.S_ISREG(path.lstat().st_mode)
            and path not in self.too_large
            and self._stamps.get(path) != _stamp(path)
            and is_reachable(self.folder, path)
        ]
        if len(paths) > MAX_NEW_FILES or sum(path.stat().st_size for path in paths) > MAX_NEW_BYTES:
            raise Problem(
                f"The code wrote more than {MAX_NEW_FILES} files or {MAX_NEW_BYTES // MEGABYTE} MB, so none was kept."
            )
        return {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in paths}


def _stamp(path: Path) -> tuple[int, int]:
    status = path.lstat()
    return status.st_size, status.st_mtime_ns
