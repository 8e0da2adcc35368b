"""The files that a writer keeps, without what tools have built or installed beside them."""

import os
import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pathspec import GitIgnoreSpec

MAX_FILES = 50_000
_NOT_THE_WRITER_S = re.compile(
    r"\..*|node_modules|site-packages|venv|renv|packrat|__pycache__|_book|_site|_freeze|_extensions|_build"
    r"|_manuscript|_bookdown_files|_minted.*|.*_cache|.*\.egg-info"
)


@dataclass(frozen=True)
class Listing:
    files: tuple[Path, ...]
    folders: tuple[Path, ...]
    complete: bool
    """False if the walk gave up at `MAX_FILES`. It goes by depth, so what is nearest to the root is there."""


def walk(root: Path, exclude: Sequence[str] = (), depth: int = 12) -> Listing:
    """.gitignore is no guide here, as writers often keep their PDFs out of Git."""
    excluded = GitIgnoreSpec.from_lines(exclude)
    files: list[Path] = []
    folders: list[Path] = []
    waiting = deque([(root, "", depth)])
    while waiting and len(files) + len(folders) < MAX_FILES:
        folder, prefix, levels = waiting.popleft()
        try:
            with os.scandir(folder) as listed:
                entries = sorted(listed, key=lambda entry: entry.name)
            if prefix and any(entry.name in ("pyvenv.cfg", "conda-meta") for entry in entries):
                continue
            folders.append(folder)
            for entry in entries:
                name = prefix + entry.name
                if entry.is_dir(follow_symlinks=False):
                    if levels and not _NOT_THE_WRITER_S.fullmatch(entry.name) and not excluded.match_file(f"{name}/"):
                        waiting.append((folder / entry.name, f"{name}/", levels - 1))
                elif entry.is_symlink() and Path(os.path.realpath(entry)).is_symlink():  # It leads in a circle.
                    continue
                elif not entry.name.startswith((".", "~$")) and not (exclude and excluded.match_file(name)):
                    files.append(folder / entry.name)
        except OSError:
            continue
    return Listing(tuple(files), tuple(folders), complete=not waiting)
