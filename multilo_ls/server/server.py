"""The state behind a connection: the open files and the projects that they belong to."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from lsprotocol import types

from multilo_ls.core.events import Event, Notice, Progress
from multilo_ls.core.problem import Problem
from multilo_ls.core.span import Span
from multilo_ls.project.settings import Settings
from multilo_ls.server import protocol
from multilo_ls.server.buffers import Buffer, path_of
from multilo_ls.server.client import Client
from multilo_ls.server.connection import Connection
from multilo_ls.server.editor import LspEditor
from multilo_ls.server.open_project import OpenProject
from multilo_ls.server.progress import Bars
from multilo_ls.workspace.citations.chapter import Chapter
from multilo_ls.workspace.structure.root import project_root
from multilo_ls.workspace.verdicts.judge_setup import JudgeSetup
from multilo_ls.workspace.workers import Workers
from multilo_ls.workspace.workspace import Workspace

if TYPE_CHECKING:
    from multilo_ls.agents.task import Outcome, Task


class Server:
    def __init__(self, connection: Connection) -> None:
        self.client = Client(connection)
        self.editor = LspEditor(self.client)
        self.bars = Bars(self.client)
        self.workers = Workers()
        self.judge_setup = JudgeSetup(self.workers.judge, self.editor, self.emit)
        self.settings = editor_settings(self.client.options.get("settings"))
        self.projects: dict[Path, OpenProject] = {}
        """By root, the one last worked in at the end."""
        self._by_folder: dict[Path, OpenProject] = {}

    @property
    def folders(self) -> list[Path]:
        workspace = self.client.connection.workspace
        uris = [folder.uri for folder in workspace.folders.values()] or [workspace.root_uri or ""]
        return [path.resolve() for uri in uris if (path := path_of(uri))]

    def emit(self, event: Event) -> None:
        """For background work. A run's events go to its chat."""
        if isinstance(event, Notice):
            self.client.tell(event.message, event.severity)
        elif isinstance(event, Progress):
            self.bars.show(event)

    def project_of(self, path: Path) -> OpenProject:
        folder = path if path.is_dir() else path.parent
        if not (project := self._by_folder.get(folder)):
            opened = max(
                (one for one in self.folders if folder.is_relative_to(one)),
                key=lambda one: len(one.parts),
                default=None,
            )
            root = project_root(folder, opened)
            if not (project := self.projects.get(root or folder)):
                parts = self.editor, self.emit, self.workers
                workspace = Workspace(root or folder, *parts, in_project=root is not None, settings=self.settings)
                project = OpenProject(workspace, self.judge_setup, self.client, self._run_triggered)
            self._by_folder[folder] = project
        self.projects.pop(project.workspace.root, None)
        self.projects[project.workspace.root] = project
        return project

    def regroup(self) -> None:
        """A file that lay in no project joins a folder that has been added around it. A project stays as it is."""
        self._by_folder = {folder: one for folder, one in self._by_folder.items() if one.workspace.in_project}
        for loose in [one for one in self.projects.values() if not one.workspace.in_project]:
            for path in loose.live.open_paths:
                if (project := self.project_of(path)) is not loose:
                    loose.hand_over(path, project)

    def path(self, uri: str) -> Path:
        buffer = self.client.buffers.by_uri.get(uri)
        if not (path := buffer.path if buffer else path_of(uri)):
            raise Problem(f"{uri} is neither a file nor open in the editor.")
        return path

    async def project(self, uri: str | None) -> OpenProject:
        """The project of a file, or else the one last worked in, with its keys and structure current."""
        path = self.path(uri) if uri else next(iter([*reversed(self.projects), *self.folders]), None)
        if not path:
            raise Problem("Open a manuscript first.")
        project = self.project_of(path)
        await project.live.ready()
        return project

    async def chapter(self, uri: str) -> tuple[Workspace, Buffer, Chapter] | None:
        """None unless the file is open, and a manuscript that can be read."""
        if not (buffer := self.client.buffers.by_uri.get(uri)):
            return None
        project = self.project_of(buffer.path)
        if buffer.path not in project.workspace.documents:
            await project.live.ready()
        chapter = next(project.workspace.chapters([buffer.path]), None)
        return (project.workspace, buffer, chapter) if chapter else None

    def span(self, path: Path, range_: protocol.Range | types.Range) -> Span:
        return self.client.positions(path).span(range_.lsp if isinstance(range_, protocol.Range) else range_)

    async def _run_triggered(self, root: Path, task: "Task") -> "Outcome | None":
        from multilo_ls.server.triggered import run_triggered

        return await run_triggered(self, self.projects[root], task)


def editor_settings(given: object) -> Mapping[str, object]:
    """Null is what the writer has not set. An empty list is set: it can take the place of a default."""
    settings = given.get("multilo", given) if isinstance(given, dict) else None
    named = settings.items() if isinstance(settings, dict) else ()
    # Lua has one empty table for both lists and objects.
    empty: dict[str, object] = {
        name: {} if field.default == {} else [] for name, field in Settings.model_fields.items()
    }
    return {name: empty.get(name) if value in ([], {}) else value for name, value in named if value is not None}
