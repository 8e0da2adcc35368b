"""The project's `.multilo/`. In a cloned project anyone may have written it, so no link there is followed."""

from pathlib import Path

from multilo_ls.core.problem import Problem
from multilo_ls.project.atomic import write_atomically
from multilo_ls.project.folders import state_folder
from multilo_ls.project.paths import PRIVATE_FOLDERS


class NewerFormat(Problem):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} was written by a newer multilo-ls, and was left as it is. Upgrade to go on.")


def ensure_state_folder(root: Path) -> Path:
    """Make `.multilo/`, and have Git ignore the parts that hold private text."""
    for name in PRIVATE_FOLDERS:
        state_path(root, name)
    ignore = state_path(root, ".gitignore")
    try:
        lines = ignore.read_bytes().splitlines() if ignore.is_file() else []
    except OSError as error:
        raise Problem(f"{ignore} can't be read: {error.strerror}.") from error
    if missing := [line for name in PRIVATE_FOLDERS if (line := f"/{name}/".encode()) not in lines]:
        write_atomically(ignore, b"\n".join([*lines, *missing, b""]))
    return ignore.parent


def state_path(root: Path, name: str) -> Path:
    """A file or folder directly in `.multilo/`, which need not exist."""
    path = state_folder(root) / name
    for step in (path.parent, path):
        # Comparing catches Windows junctions too.
        if step.is_symlink() or step.resolve() != step.parent.resolve() / step.name:
            raise Problem(f"{step} is a link, and could lead out of the project. Remove the link.")
    return path
