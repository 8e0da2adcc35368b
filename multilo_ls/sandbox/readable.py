"""The part of a project that code may see."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from multilo_ls.core.problem import Problem
from multilo_ls.project.paths import is_reachable, resolve_inside

MAX_FILES = 20_000
_NOT_DATA = {"node_modules", "__pycache__", "renv", "site-packages"}


def readable_files(root: Path, may_read: Callable[[Path], bool]) -> dict[str, Path]:
    """By name within the project, each with the file that it really is. A link opens no door that is otherwise shut."""
    files = {}
    for count, path in enumerate(visible_files(root)):
        if count == MAX_FILES:
            raise Problem(f"The project has more than {MAX_FILES:,} files, too many to run code on.")
        name = path.relative_to(root).as_posix()
        if is_reachable(root, path) and may_read(path) and path.is_file():
            real = resolve_inside(root, name) if path.is_symlink() else path
            if real == path or may_read(real):
                files[name] = real
    return files


def visible_files(root: Path) -> Iterator[Path]:
    """Without hidden files and installed packages. Links to folders aren't followed."""
    for folder, folders, names in os.walk(root):
        if "pyvenv.cfg" in names and Path(folder) != root:
            folders.clear()
            continue
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name not in _NOT_DATA)
        yield from (Path(folder, name) for name in sorted(names) if not name.startswith("."))
