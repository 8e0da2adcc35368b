import os
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from multilo_ls.cli.terminal import Terminal
from multilo_ls.core.events import Notice
from multilo_ls.core.finding import Severity
from multilo_ls.core.problem import Problem
from multilo_ls.workspace.structure.root import project_root
from multilo_ls.workspace.workers import Workers
from multilo_ls.workspace.workspace import Workspace


def existing(name: str) -> Path:
    path = real_path(name)
    if not path.exists():
        raise Problem(f"{name} does not exist.")
    return path


def real_path(name: str) -> Path:
    """Folders are resolved, as the working directory is. A file that is a link keeps its place in the project."""
    path = Path(name).expanduser()
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name


@contextmanager
def open_project(terminal: Terminal, paths: Sequence[Path] = ()) -> Iterator[Workspace]:
    """The project that these paths lie in, or the working directory's."""
    here = Path.cwd()
    if len({path.drive.lower() for path in paths}) > 1:
        raise Problem("These paths are on different drives. Name those of one project.")
    folder = Path(os.path.commonpath([path if path.is_dir() else path.parent for path in paths] or [here]))
    is_named_folder = any(path.is_dir() for path in paths)
    root = project_root(folder, here) or (project_root(folder, folder) if is_named_folder else None)
    with closing(Workers()) as workers:
        workspace = Workspace(root or folder, terminal, terminal.show, workers, in_project=root is not None)
        for problem in workspace.project.problems:
            terminal.show(Notice(problem, Severity.WARNING))
        try:
            yield workspace
        finally:
            terminal.pause()
